import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import panel as pn
import pytest
from bokeh.document import Document
from click.testing import CliRunner
from pyviz_comms import Comm

from mototeach.cli import main
from mototeach.core.catalogues import looked_up, speaking
from mototeach.learn.lessons.courses import lessons
from mototeach.ui.lessons import words
from mototeach.ui.lessons.notebooks import files
from tests import ROOT
from tests.support.races import behind_orange
from tests.support.visitor import Visitor

SHIPPED = ROOT / "notebooks"


def copy(folder, *flags):
    return CliRunner().invoke(main, ["lessons", str(folder), "--no-browser", *flags])


def test_a_board_gets_nothing_until_its_browser_has_spoken():
    game = behind_orange()
    stage = pn.panel(game)
    stage.get_root(Document(), Comm())
    child = Visitor(stage.page, stage)
    drawn = child.scene
    game.move("B10")
    assert child.scene == drawn
    assert "Orange 1, roll the die." in child.tap("catch_up", "en").text
    game.roll(2)
    assert "You rolled 2!" in child.text


def test_the_shipped_notebooks_are_up_to_date():
    shipped = [
        *SHIPPED.glob("[0-9]*.ipynb"),
        *SHIPPED.glob("teacher/[!.]*.*"),
        *SHIPPED.glob("*/*/*.svg"),
    ]
    found = {p.relative_to(SHIPPED).as_posix(): p.read_text(encoding="utf-8") for p in shipped}
    assert found == files(), "Run: python scripts/write_notebooks.py"


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("[0-9]*.ipynb")), ids=lambda path: path.stem)
def test_a_pupils_notebook_runs(path):
    """It has no outputs for nbval to compare, so it needs no kernel of its own."""
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    exec("\n".join(cells), names := {})
    assert "mt" in names


@pytest.mark.parametrize("language", ["en", "pl", "uk"])
def test_only_the_teachers_copy_holds_the_answers(language):
    with speaking(language):
        found = files()
        for lesson in lessons().values():
            pupil, teacher = (
                nbformat.reads(found[f"{folder}{lesson.file}.ipynb"], 4)
                for folder in ("", "teacher/")
            )
            texts = ["".join(cell.source for cell in copy.cells) for copy in (pupil, teacher)]
            for step in lesson.steps:
                if step.then:
                    assert [words.said(step, step.then) in t for t in texts] == [False, True]
            for picture in re.findall(r"\]\((.*?)\)", texts[1]):
                assert ElementTree.fromstring(found[f"teacher/{picture}"]).tag.endswith("svg")
            code = [cell for cell in pupil.cells if cell.cell_type == "code"]
            assert all(not cell.outputs and cell.source.count("\n") < 2 for cell in code)
            nbformat.validate(teacher)


@pytest.mark.parametrize("language", ["pl", "uk"])
def test_a_translation_keeps_every_number(language):
    def numbers(text):
        return set(re.findall(r"\d{2,}", re.sub(r"(?<=\d)[, ](?=\d{3})", "", text)))

    with speaking(language):
        for lesson in lessons().values():
            for text in lesson.texts:
                assert numbers(looked_up(text)) == numbers(text), text


def test_copying_never_overwrites_a_changed_notebook(tmp_path):
    assert copy(tmp_path, "--lang", "en").exit_code == 0
    mine = tmp_path / "2-safer.ipynb"
    mine.write_text("my work")
    result = copy(tmp_path, "--lang", "PL")
    assert (mine.read_text(), result.output.count("Kept")) == ("my work", 1)
    assert "Lekcja 3" in (tmp_path / "teacher" / "3-fair-die.ipynb").read_text(encoding="utf-8")


def test_copying_says_what_is_wrong(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose from en, pl, uk." in copy(tmp_path, "--lang", "de").output
    result = copy(tmp_path / "file", "--lang", "en")
    assert result.exit_code == 1 and "cannot be copied" in result.output


def test_nbval_fails_when_a_printed_figure_is_changed(tmp_path):
    notebook = json.loads(files()["teacher/4-two-dice.ipynb"])
    notebook["cells"] = [cell for cell in notebook["cells"] if not cell["metadata"]]
    (tmp_path / "changed.ipynb").write_text(json.dumps(notebook).replace("6: 10}", "6: 11}"))
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q"]
    command += ["--disable-plugin-autoload", "-p", "nbval.plugin"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.startswith("..F") and "6: 11" in result.stdout
