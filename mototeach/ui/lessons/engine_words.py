"""The question and the reason that the engine gives, where a teacher has written none."""

from mototeach.core.catalogues import N_, _, listed
from mototeach.learn.lessons.keys import playable
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.lessons.steps import OneStepPuzzleStep, QuestionStep, Step
from mototeach.learn.puzzles.puzzle import Key
from mototeach.ui.cards.names import card_name
from mototeach.ui.lab.words import WORDS
from mototeach.ui.puzzle_views.logic import LogicView
from mototeach.ui.puzzle_views.view import kind_name

_QUESTIONS = {
    "moves": N_("How many cells can Purple stop on?"),
    "reach": N_("Which letter can Purple stop on?"),
    "safe": N_("How many of Purple’s six rolls are safe?"),
    "safer": N_("Which letter is the safest to stop on?"),
    "nearest": N_("Which letter is nearest to the flag?"),
    "playable": N_("How many of your cards can you play now?"),
}


def question(step: Step) -> str:
    """Words a step's question from what it asks. It is empty for a step that asks nothing."""
    picture = step.picture
    if picture.puzzle:
        return LogicView.of(picture.puzzle).question
    if not isinstance(step, QuestionStep | OneStepPuzzleStep):
        return ""
    if isinstance(step, OneStepPuzzleStep) or ("seed" in step.link and not step.ask):
        return kind_name(Key.from_link(step.link).kind)
    if step.experiment:
        return _(WORDS[step.experiment].question)
    if step.ask == "safe" and picture.letters:
        return _(
            "Purple stops on {letter}. How many next rolls are safe?", letter=min(picture.letters)
        )
    if step.ask == "unseen":
        return _(
            "**{card}**: the deck has {copies}. How many are still hidden?", **_counts(picture)
        )
    return _(_QUESTIONS[step.ask]) if step.ask else ""


def reason(step: Step) -> str:
    """Words the reason for the answer, or is empty if the engine has none."""
    if not isinstance(step, QuestionStep):
        return ""
    picture = step.picture
    if step.experiment:
        return _(WORDS[step.experiment].moral) if step.right else _("Test it, and find out!")
    if step.is_opinion:
        return _("This is an opinion. No answer is wrong.")
    if picture.puzzle and step.is_own:
        *_before, last = picture.puzzle.chain()
        return LogicView.of(picture.puzzle).sentence(last) if picture.puzzle.kind == "must" else ""
    match step.ask:
        case "moves" | "reach":
            return _("The dots show every cell that a {die} can stop on.", die=picture.die)
        case "safe" | "safer":
            safe = {letter: move.safe for letter, move in picture.moves.items()}
            return _("Safe rolls out of 6: {counts}.", counts=_each(safe))
        case "nearest":
            cells = {letter: move.cells for letter, move in picture.moves.items()}
            return _("Cells to the flag: {counts}.", counts=_each(cells))
        case "playable":
            cards = listed(map(card_name, playable(picture)))
            return _("You can play: {cards}.", cards=cards) if cards else _("You can play none.")
        case "unseen":
            return _("Take the {seen} that you can see away from {copies}.", **_counts(picture))
    return ""


def _each(counts: dict[str, int]) -> str:
    return ", ".join(f"{letter} **{count}**".strip() for letter, count in counts.items())


def _counts(picture: Picture) -> dict[str, object]:
    assert picture.cards and picture.card
    view, card = picture.cards.view(), picture.card
    copies = view.table.deck.count(card)
    return {"card": card_name(card), "copies": copies, "seen": copies - view.unseen[card]}
