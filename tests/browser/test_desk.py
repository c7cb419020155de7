"""The desk of a full class, on a low laptop screen."""

from playwright.sync_api import expect

from mototeach.classroom.school import School
from mototeach.games.library import Library
from mototeach.store.database import Database
from tests.browser.test_class import join, send, start  # noqa: F401
from tests.browser.tour import faults


def test_a_call_for_help_is_in_sight_when_its_tile_is_not(new_tab, start, tmp_path):  # noqa: F811
    room = School(Library(Database(tmp_path))).add("Sowy")
    room.add_pupils([""] * 30)
    room.database.close()
    server = start()
    teacher = new_tab("laptop").open(server.url + server.door)
    teacher.page.set_viewport_size({"width": 1366, "height": 660})
    teacher.tap("[data-do=class]")
    join(last := new_tab(), server.url, room.info.code)
    send(teacher, "table", "Warm-up")
    last.tap("[data-do=help]")
    count = teacher.find(".calling")
    expect(count).to_contain_text("1 asks for help")
    expect(count).to_be_in_viewport(ratio=1)
    expect(teacher.find(".pupil.help")).not_to_be_in_viewport(ratio=1)
    assert not faults(teacher)
    teacher.tap(".calling")
    teacher.press("I have helped")
    expect(count).to_have_count(0)
