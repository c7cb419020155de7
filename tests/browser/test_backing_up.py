"""A teacher backs a class up and restores it, through the real server and its workers."""

import json
from pathlib import Path

from tests import SAMPLES
from tests.browser.test_access import violations_along
from tests.browser.test_class import sees, start  # noqa: F401
from tests.browser.tour import do, faults


def stop_polling(tab, *, is_stopped):
    """A hidden page does not poll, so a job's screen stays for as long as the test needs it."""
    tab.page.evaluate(
        "value => Object.defineProperty(document, 'hidden', { value, configurable: true })",
        is_stopped,
    )


def test_a_class_is_restored_and_backed_up_again(start, new_tab):  # noqa: F811
    server, sample = start(), SAMPLES / "class-v2-busy.json"
    teacher = new_tab("laptop").open(server.url + server.door)
    stop_polling(teacher, is_stopped=True)
    teacher.find("input[type=file]").set_input_files(sample)
    sees(teacher, "Restoring the backup")
    assert violations_along(teacher) == faults(teacher) == []
    teacher.tap(do("stop"))
    sees(teacher, "Your classes")
    assert teacher.find(do("class")).count() == 0

    stop_polling(teacher, is_stopped=False)
    teacher.find("input[type=file]").set_input_files(sample)
    sees(teacher, "Pupil One")
    teacher.press("Report")
    with teacher.page.expect_download() as download:
        teacher.press("Back up the class")
    saved = json.loads(Path(download.value.path()).read_bytes())
    assert sum(len(pupil["answers"]) for pupil in saved["pupils"]) == 11
    sees(teacher, "Teach next")
