import json
import socket

import pytest
from click.testing import CliRunner

import mototeach as mt
from mototeach.cli import main

POSITION = {"game": "moto", "track": "... x12", "at": "B1", "die": 3}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_analyse_prints_what_the_function_gives(tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(POSITION), encoding="utf-16")
    assert json.loads(run("analyse", tmp_path / "p.json").stdout) == mt.analyse(POSITION)


def test_track_prints_the_clean_form(tmp_path):
    (tmp_path / "t").write_text("W W\r\nww X2\r\n")
    assert run("track", tmp_path / "t").stdout == "ww x3\n"


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("analyse", "{", "is not JSON"),
        ("analyse", "[]", "curly brackets"),
        ("analyse", "{}", "“track” is missing"),
        ("track", "..\n...", "Line 2 has 3 lanes"),
    ],
)
def test_bad_input_ends_with_a_plain_sentence(command, text, message, tmp_path):
    (tmp_path / "file").write_text(text)
    result = run(command, tmp_path / "file")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--no-browser", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert result.exit_code == 1
    assert "another program uses it" in result.stderr


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", "--no-browser", "--data", tmp_path / "file" / "games")
    assert result.exit_code == 1
    assert "cannot be saved" in result.stderr
