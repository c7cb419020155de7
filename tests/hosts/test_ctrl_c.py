"""A terminal sends Ctrl+C to every program that runs in it. Each test has one of its own."""

import os
import subprocess
import sys

from tests import ROOT

IS_WINDOWS = sys.platform == "win32"
PRELUDE = """
import ctypes, os, signal, sys, time

def press_ctrl_c():
    try:
        os.kill(0, signal.CTRL_C_EVENT if os.name == "nt" else signal.SIGINT)
        time.sleep(20)
    except KeyboardInterrupt:
        return
    sys.exit("Ctrl+C did not arrive")

# A test runner may have been started deaf to it.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "nt":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
"""
WINDOWS_START = """
from types import SimpleNamespace
sys.path.insert(0, {scripts!r})
import start
start.os, start.PYTHON, start.set_up = SimpleNamespace(name="nt"), sys.executable, str
start.command_for = list
sys.exit(start.main(["slow_to_end"]))
"""
LOADING_WORKER = """
from mototeach.hosts.workers import Job
job = Job(abs, -3)
time.sleep(0.1)
press_ctrl_c()
print(job.result())
"""


def in_a_terminal(code, folder):
    own = {"creationflags": subprocess.CREATE_NO_WINDOW} if IS_WINDOWS else {"process_group": 0}
    ended = subprocess.run(
        [sys.executable, "-c", PRELUDE + code],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        input="",
        capture_output=True,
        text=True,
        timeout=90,
        **own,
    )
    return ended.returncode, ended.stdout, ended.stderr


def test_the_start_script_lets_a_command_end_in_its_own_way_on_windows(tmp_path):
    ending = "press_ctrl_c(); time.sleep(1); print('the result'); sys.exit(130)"
    (tmp_path / "slow_to_end.py").write_text(PRELUDE + ending)
    ended = in_a_terminal(WINDOWS_START.format(scripts=str(ROOT / "scripts")), tmp_path)
    assert ended == (130, "the result\n", "")


def test_a_worker_that_is_still_loading_does_not_hear_it(tmp_path):
    assert in_a_terminal(LOADING_WORKER, tmp_path) == (0, "3\n", "")
