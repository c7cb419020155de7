"""A school's file becomes names, on the smallest screen."""

from tests import INPUTS
from tests.browser.harness import Server
from tests.browser.test_access import violations_along
from tests.browser.tour import faults


def test_a_schools_file_is_ticked_and_added(new_tab, tmp_path):
    server = Server.classroom(tmp_path)
    try:
        tab = new_tab((360, 640), locale="uk").open(server.url + server.door)
        tab.tap("[data-do=new]")
        tab.tap("[data-value=names]")
        tab.after(lambda: tab.find("[type=file]").set_input_files(INPUTS / "sims-wide.csv"))
        assert tab.find(".kept").all_inner_texts() == ["Brook", "Ada", "Cole", "Ben"]
        tab.tap('[data-do=column][data-value="1"]')
        assert violations_along(tab) == []
        tab.tap(".main")
        assert faults(tab) + violations_along(tab) == []
        tab.tap(".main")
        assert tab.find(".pupil .named b").all_inner_texts() == ["Ada", "Ben"]
    finally:
        server.kill()
