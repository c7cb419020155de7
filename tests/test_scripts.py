"""Setting up on a teacher's laptop."""

import importlib
import subprocess
import tomllib

import pytest

from tests import ROOT


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


@pytest.fixture
def installs(script, monkeypatch, tmp_path):
    """Stands in for pip, which fails with `installs.complaint` if there is one."""

    def run(command, **options):
        if "install" not in command:
            return subprocess.CompletedProcess(command, 0)
        run.commands.append(command)
        return subprocess.CompletedProcess(command, bool(run.complaint), stderr=run.complaint)

    run.commands, run.complaint = [], ""
    monkeypatch.setattr(script("workspace"), "FOLDER", tmp_path)
    monkeypatch.setattr(subprocess, "run", run)
    return run


def test_jupyterlab_is_installed_once_and_only_for_a_notebook(script, installs):
    for typed in ["", "class", "lessons --no-browser", "lessons", "notebook", "", "--port 1"]:
        script("workspace").set_up(*script("start").extras_for(typed.split()))
    assert [command[-1] for command in installs.commands] == [".", ".[notebook]"]
    assert all("--prefer-binary" in command for command in installs.commands)


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("HINT: ... this system does not have Windows Long Path support enabled.", "too long"),
        ("ERROR: Failed building wheel for turbohtml", "not ready-made"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Access is denied", "could not be written"),
        ("[SSL: CERTIFICATE_VERIFY_FAILED]\nNo matching distribution found", "another network"),
        ("broken by 'NewConnectionError(...)'\nNo matching distribution found", "internet"),
        ("ERROR: something new", "lines above"),
    ],
)
def test_a_failed_set_up_names_its_cause_and_is_tried_again(script, installs, complaint, cause):
    installs.complaint = complaint
    with pytest.raises(SystemExit) as failure:
        script("workspace").set_up()
    assert complaint in str(failure.value) and cause in str(failure.value).splitlines()[-1]
    installs.complaint = ""
    script("workspace").set_up()
    assert len(installs.commands) == 2


def test_conda_is_given_the_same_libraries_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = (ROOT / "environment.yml").read_text(encoding="utf-8").split()
    assert [line for line in project["dependencies"] if line not in listed] == []
