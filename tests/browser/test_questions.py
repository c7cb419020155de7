"""A teacher builds three questions by tapping, and marks a class with them."""

import mototeach as mt
from mototeach.moto.track import load_track
from tests.browser.test_access import violations_along
from tests.browser.test_class import join, sees, send, start  # noqa: F401
from tests.browser.tour import do, faults


def write(tab, selector, text):
    tab.find(selector).fill(text)
    tab.after(tab.find(selector).blur)


def test_a_set_from_the_editor_to_the_report(start, new_tab, tmp_path, monkeypatch):  # noqa: F811
    server = start()
    teacher = new_tab("laptop").open(server.url + server.door)
    teacher.press("Make a class")
    code = teacher.text(".way-in b >> nth=1")
    for tap in (do("dialog", "send"), do("tab", "own"), do("questions"), do("add")):
        teacher.tap(tap)
    taps = do("ask", "safer"), do("die", 2), do("cell", "A5")
    assert violations_along(teacher, *taps, only=lambda tap: tap in (None, taps[-1])) == []
    assert "Answer: L." in teacher.text("[role=status].answer")
    for tap in (".main", do("add"), do("ask", "back"), do("cell", "A2")):
        teacher.tap(tap)
    assert "has 2 answers" in teacher.text("[role=status].answer")
    for tap in (do("cell", "B2"), ".main", do("add"), do("ask", "vote")):
        teacher.tap(tap)
    for key, text in (("say", "Tea or juice?"), (0, "Tea"), (1, "Juice")):
        write(teacher, f'[data-typed=write][data-value="{key}="]', text)
    assert violations_along(teacher, ".main") == faults(teacher) == []
    write(teacher, "[data-typed=name]", "Friday")
    teacher.tap(do("to_desk"))

    fox, frog = new_tab(), new_tab("phone")
    for pupil in (fox, frog):
        join(pupil, server.url, code)
    send(teacher, "own", "Friday")
    for pupil, option, starts in ((fox, 1, ["C1"]), (frog, 0, ["A1", "C1"])):
        sees(pupil, "safest")
        cells = (do("cell", cell) for cell in starts)
        for tap in (do("pick", option), ".main", ".main", *cells, ".main"):
            pupil.tap(tap)
        for tap in (do("pick", option), ".main", ".main"):
            pupil.tap(tap)
        sees(pupil, "That was the last question!")

    teacher.press("Report")
    for name, marks in (("Fox", "2 out of 2"), ("Frog", "0 out of 2")):
        assert teacher.text(f"tr:has-text('{name}')").count(marks) == 1
    monkeypatch.setenv("MOTOTEACH_DATA", str(tmp_path))
    table = mt.class_answers("Class 1").fillna({"Correct": -1, "Answer given": ""})
    assert table["Correct"].tolist() == [1, 1, -1, 0, 0, -1]
    assert table["Answer given"].tolist() == ["L", "C1", "Juice", "K", "A1", "Tea"]


def test_on_a_phone_every_cell_can_be_tapped_at_full_size(new_tab, server):
    tab = new_tab((360, 640)).open(f"{server.url}/?activity=questions")
    for tap in (do("add"), do("ask", "safe"), do("track", 4)):
        tab.tap(tap)
    track, far = load_track("first-lap"), "B20"
    assert tab.find(do("cell", "A2")).bounding_box()["width"] >= 44
    tab.skip_pauses()
    tab.find(".map").tap()
    tab.tap_cell(track, far)
    assert tab.find(".piece").count() == 1, "A tap on the whole track only zooms in"
    assert tab.find(do("cell", far)).bounding_box()["width"] >= 44
    tab.tap_cell(track, far)
    assert tab.find(".piece").count() == 2
    assert tab.find(do("cell", far)).bounding_box()["width"] >= 44
