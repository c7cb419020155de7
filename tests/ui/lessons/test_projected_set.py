from tests.support.visitor import Visitor, open_link

LEARNER = "a" * 32


def test_a_projected_set_goes_on_with_its_counts_after_the_program_was_closed(tmp_path):
    editor = Visitor(open_link({"activity": "questions"}, tmp_path, LEARNER)).tap("add").tap("map")
    link = editor.page.address
    place = editor.tap("projector").tap("hands", "0=7").page.address

    def project():
        return Visitor(open_link(link, tmp_path, LEARNER)).tap("projector")

    reloaded = Visitor(open_link(project().page.address, tmp_path, LEARNER))
    screen = reloaded.tap("go_on", "yes").page.screen
    assert screen.address == place and screen.session.hands(screen.step)[0] == 7
    screen = project().tap("begin", "yes").page.screen
    assert screen.session.projector and screen.session.hands(screen.step)[0] == 0
