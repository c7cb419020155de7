"""Sets up a private Python environment in the checkout, with the standard library alone."""

import hashlib
import importlib.util
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)
PIP_FLAGS = (
    "--quiet",
    "--disable-pip-version-check",
    "--no-compile",  # Python compiles what is used, which is much less.
    "--prefer-binary",  # A teacher's laptop has no compiler.
)

# What pip says when it fails, and what to do about it. The first that fits is the cause.
_CAUSES = {
    r"Long Path|WinError 206": (
        "This folder's path is too long for Windows. Move the folder to a short path, such as "
        "C:\\MotoTeach, and run this again."
    ),
    r"Errno 28|WinError 112": "The disk is full. Make some room, and run this again.",
    r"Errno 13|WinError (5|32)\b": (
        "A file could not be written. Close MotoTeach if it is running, or copy it to a folder of "
        "your own, and run this again."
    ),
    r"CERTIFICATE_VERIFY_FAILED|ProxyError": (
        "This network does not let the download through. Run this once on another network."
    ),
    r"NewConnectionError|ConnectionResetError|NameResolutionError|TimeoutError": (
        "The libraries could not be fetched. Check the internet connection, and run this again."
    ),
    r"Failed building wheel|metadata-generation-failed|No matching distribution": (
        "A library is not ready-made for this Python on this computer. Install the version of "
        "Python before this one, delete the folder .venv, and run this again."
    ),
}


def set_up(*extras: str) -> None:
    """Installs MotoTeach with these extras. Once that is done, it asks nothing of the network."""
    if sys.version_info < OLDEST:
        sys.exit("MotoTeach needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    # A moved checkout or a changed list of libraries needs a new install.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [FOLDER / f"installed-{part}" for part in ("mototeach", *extras)]
    works = _succeeds(PYTHON, "-c", "")
    if works and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Setting up MotoTeach. This needs the internet once, and a few minutes.", flush=True)
    if not works:
        _create()
    target = f".[{','.join(extras)}]" if extras else "."
    command = [str(part) for part in (*_pip(), "install", *PIP_FLAGS, "--editable", target)]
    pip = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    shorten_path_file(FOLDER)
    if pip.returncode:
        sys.exit(f"{pip.stderr}\nThe set-up did not finish. {cause_in(pip.stderr)}")
    for stamp in stamps:
        stamp.write_text(wanted)


def cause_in(complaint: str) -> str:
    """Says in plain words why pip failed."""
    fitting = (advice for signs, advice in _CAUSES.items() if re.search(signs, complaint))
    return next(fitting, "The lines above say why.")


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
