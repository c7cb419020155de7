"""Starts JupyterLab, an optional dependency, so that it calls no outside host."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from mototeach.core.errors import BadInput

# JupyterLab would otherwise ask its makers' site for news and updates.
OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def environment() -> dict[str, str]:
    """Adds our settings folder to the environment, since only a file turns off the news prompt."""
    folders = [str(Path(__file__).with_name("jupyter_config")), os.getenv("JUPYTER_CONFIG_PATH")]
    return os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, folders))}


def open_lab(path: Path | str, *flags: str) -> int:
    """Runs JupyterLab on a folder or a notebook until it is stopped, and gives its exit status."""
    if find_spec("jupyterlab") is None:
        raise BadInput("JupyterLab is not installed. Add it with: pip install jupyterlab")
    lab = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", Path(path).resolve(), *OFFLINE, *flags],
        env=environment(),
    )
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab got the Ctrl+C too, and asks whether to stop.


if __name__ == "__main__":
    sys.exit(open_lab(*sys.argv[1:]))
