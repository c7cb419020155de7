"""A puzzle's screen says where red circles are banned, whatever other rule it shows."""

from tests.support.visitor import Visitor, open_link


def test_the_ban_on_red_circles_is_shown_wherever_the_road_has_one(tmp_path):
    seen = set()
    for seed in range(1, 7):
        link = {"activity": "puzzles", "kind": "plan", "hardness": "2", "seed": str(seed)}
        child = Visitor(open_link(link, tmp_path)).wait()
        has_red = bool(child.page.screen.attempt.puzzle.course.penalties)
        assert ("Do not stop on one." in child.text) == has_red
        seen.add((has_red, "lane" in child.text))
    assert (True, True) in seen
