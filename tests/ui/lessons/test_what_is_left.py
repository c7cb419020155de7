"""A lesson's last page gives the cup only when every question has an answer."""

from mototeach.learn.lessons.steps import ChoiceStep
from tests.support.logic import solving_taps
from tests.ui.lessons.test_screens import visit

CUP = 'href="#cup"'


def to_the_end(child, *, answering=False):
    while step := getattr(child.page.screen, "step", None):
        if step.kind == "puzzle" and answering:
            for tap in solving_taps(step.picture.puzzle.model_dump(mode="json", by_alias=True)):
                child.tap(*tap)
        elif isinstance(step, ChoiceStep) and answering:
            child.tap("pick", "0").tap("check")
        child.tap("go", "next")
    return child


def test_skipping_every_question_says_what_is_left_and_leads_back_to_it(tmp_path):
    child = to_the_end(visit(tmp_path, number="10"))
    # The guess, the puzzle, the guess asked again, and three exit questions.
    assert "6 questions are still waiting" in child.text
    assert child.text.count("Not answered yet") == 6 and "Exit question 3" in child.text
    assert "finished" not in child.text and CUP not in child.scene["html"]
    assert child.tap("answer_the_rest").page.screen.step.kind == "guess"
    child.tap("pick", "0").tap("check")
    assert "5 questions" in to_the_end(child).text
    to_the_end(child.tap("answer_the_rest"), answering=True)
    assert "You have finished the lesson!" in child.text and CUP in child.scene["html"]


def test_exit_questions_on_their_own_leave_out_the_rest_of_the_lesson(tmp_path):
    child = visit(tmp_path, number="10", part="exit-1").tap("pick", "0").tap("check")
    assert "2 questions are still waiting" in to_the_end(child).text
    assert child.tap("answer_the_rest").page.screen.step.name == "exit-2"


def test_a_lesson_with_no_questions_is_finished_at_its_end(tmp_path):
    assert "You have finished the lesson!" in to_the_end(visit(tmp_path, number="0")).text
