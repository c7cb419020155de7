import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import mototeach as mt
from mototeach.hosts.workers import Job

UNGUARDED = """
import os, time
from mototeach.hosts.workers import Job
print("begun", flush=True)
print(Job(os.getpid).result(), flush=True)
time.sleep(600)
"""


def dies_the_first_time(mark):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return "done"


def test_a_job_gives_its_result_or_its_error():
    assert Job(mt.load_track, "warm-up").result() == mt.load_track("warm-up")
    with pytest.raises(mt.MotoTeachError, match="no track called “nowhere”"):
        Job(mt.load_track, "nowhere").result()


def test_a_job_outlives_a_worker_but_not_for_ever(tmp_path):
    assert Job(dies_the_first_time, tmp_path / "mark").result() == "done"
    with pytest.raises(mt.MotoTeachError, match="could not finish"):
        Job(os._exit, 1).result()


def test_a_script_needs_no_guard_and_its_workers_give_way_and_die_with_it(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED)
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env={**os.environ, "PYTHONPATH": str(Path(mt.__file__).parents[1])},
    ) as script:
        try:
            assert script.stdout.readline() == "begun\n"
            worker = psutil.Process(int(script.stdout.readline()))
            assert worker.nice() > psutil.Process(script.pid).nice()
        finally:
            script.kill()
        # The pipe closes when the last process that shares it has ended.
        assert script.communicate(timeout=60)[0] == ""
