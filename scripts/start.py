"""Sets MotoTeach up in this folder if need be, and opens the game.

python scripts/start.py [--port N] [--no-browser] [--data DIR]
python scripts/start.py notebook      opens the first tour in JupyterLab
python scripts/start.py class         runs a class from this computer
python scripts/start.py lessons       copies the lessons' notebooks, and opens them
"""

import os
import subprocess
import sys

from workspace import PYTHON, ROOT, set_up


def main(arguments: list[str]) -> int:
    set_up("notebook")
    command = ["mototeach", "serve", *arguments]
    if arguments[:1] == ["notebook"]:
        command = [
            "mototeach.hosts.jupyterlab",
            str(ROOT / "notebooks" / "first-tour.ipynb"),
            *arguments[1:],
        ]
    elif arguments[:1] in (["class"], ["lessons"]):
        command = ["mototeach", *arguments]
    # From the caller's folder, so that a relative --data means what they expect.
    full = [str(PYTHON), "-m", *command]
    if os.name != "nt":
        os.execv(PYTHON, full)
    try:
        return subprocess.call(full)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
