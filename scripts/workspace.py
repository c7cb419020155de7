"""Sets up a private Python environment in the checkout, with the standard library alone."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def set_up(*extras: str) -> None:
    """Installs MotoTeach with these extras. Once that is done, it asks nothing of the network."""
    if sys.version_info < OLDEST:
        sys.exit("MotoTeach needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    # A moved checkout or a changed list of libraries needs a new install.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [FOLDER / f"installed-{extra}" for extra in extras]
    works = _succeeds(PYTHON, "-c", "")
    if works and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Setting up MotoTeach. This needs the internet once, and a few minutes.", flush=True)
    if not works:
        _create()
    target = f".[{','.join(extras)}]"
    # Compiling every library would take longer than fetching it. Python compiles what is used.
    flags = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    has_failed = run(*_pip(), "install", *flags, "--editable", target)
    shorten_path_file(FOLDER)
    if has_failed:
        sys.exit("The set-up did not finish. Check the internet connection, and run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def shorten_path_file(folder: Path) -> None:
    """Names the checkout from within its environment, by dots alone.

    The install names it in UTF-8. Before 3.12.4, Python reads that in Windows' code page, and a
    letter such as Ł stops it from starting.
    """
    for file in folder.glob("[Ll]ib/**/site-packages/*mototeach.pth"):
        file.write_text(os.path.relpath(folder.parent, file.parent))


def run(*command: object, folder: Path | None = ROOT) -> int:
    """Runs a command to its end, and gives its exit status."""
    process = subprocess.Popen([str(part) for part in command], cwd=folder)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # The command got the Ctrl+C too, and ends in its own way.


def _create() -> None:
    # Debian and Ubuntu leave ensurepip out, and adding it needs admin rights.
    with_pip = importlib.util.find_spec("ensurepip") is not None
    try:
        venv.create(FOLDER, clear=True, symlinks=os.name != "nt", with_pip=with_pip)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {FOLDER}: {error}\nCopy MotoTeach to a folder of your own.")


def _pip() -> list[object]:
    # `pip --version` prints its folder, and fails if Windows' code page lacks one of its letters.
    if _succeeds(PYTHON, "-c", "import pip"):
        return [PYTHON, "-m", "pip"]
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    sys.exit("This Python has no pip. On Debian or Ubuntu, install the package python3-venv.")


def _succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False
