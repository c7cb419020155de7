"""Sets MotoTeach up in this folder if need be, and opens the game.

python scripts/start.py [--port N] [--no-browser] [--data DIR]
python scripts/start.py notebook      opens the first tour in JupyterLab
"""

import os
import subprocess
import sys

from workspace import PYTHON, ROOT, set_up


def main(arguments: list[str]) -> int:
    set_up("notebook")
    command = ["mototeach", "serve", *arguments]
    if arguments[:1] == ["notebook"]:
        # JupyterLab would otherwise ask its makers' site for news and updates.
        offline = [
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        tour = ROOT / "notebooks" / "first-tour.ipynb"
        command = ["jupyterlab", str(tour), *offline, *arguments[1:]]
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
