"""A step on the card game's own screen."""

from collections.abc import Callable

from mototeach.core.catalogues import N_
from mototeach.games.cards import CardPlay
from mototeach.learn.tutorial.book import Place
from mototeach.learn.tutorial.steps import CardStep
from mototeach.mille.view import Choice, SeatView
from mototeach.ui.cards.screen import CardsScreen
from mototeach.ui.cards.view import CardsView
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Tap
from mototeach.ui.tutorial.step import NOT_THAT, StepScreen

_WRONG_PLACE = N_("That is the right card, but the wrong place.")
_WRONG_CARD = N_("Keep that card, and tap another.")
_COUNT_AGAIN = N_("Take the face-up cards away from the whole deck.")


class CardStepScreen(StepScreen[CardPlay], CardsScreen):
    def __init__(self, page: Page, step: CardStep, place: Place, go: Callable[[int], None]) -> None:
        super().__init__(page, step.begin(), place, go)
        self.step = step
        if step.chosen:
            self.on_card(str(self.view.hand.index(step.chosen)))

    @property
    def shows_odds(self) -> bool:
        return self.step.odds or self.step.press in ("unseen", "follow", "winning")

    def html(self, view: CardsView) -> str:
        return render("tutorial/card_step.html", **view.parts(), **self.lesson)

    def attempt(self, do: str, value: str) -> None:
        step, view = self.step, self.view
        plays = bool(step.play or step.discard)
        if do == "move":
            self.on_dialog("")
        elif do in ("dialog", "follow"):
            self.pass_on(do, value)
            if step.press and self.dialog == step.press:
                self.judge(True)
        elif self.is_done:
            return
        elif do == "confirm" and plays and view.player and view.thinking.choice:
            self._confirm(view.player, view.thinking.choice)
        elif do in ("answer", "keep") and step.answer:
            if self.judge(do == "answer"):
                self.pass_on(do, value)
        elif do == "guess" and step.guess:
            if self.judge(("guess", value) == self.solving_tap(), step.wrong or _COUNT_AGAIN):
                self.pass_on(do, value)
        elif do in ("card", "place") and plays:
            self.pass_on(do, value)
        else:
            self.judge(False, NOT_THAT)

    def solving_tap(self) -> Tap:
        step, view = self.step, self.view
        if step.press:
            return "dialog", step.press if self.dialog or step.press == "guide" else "unseen"
        if step.guess and view.figure:
            return "guess", str(view.figure.odds.hits)
        if view.player is None:
            return "answer", ""
        right, choice = step.right_choices(view.player), view.thinking.choice
        if choice in right:
            return "confirm", ""
        for card, on in right:
            if choice and choice.card == card:
                return "place", "discard" if on is None else str(on)
        return "card", str(view.hand.index(right[0].card))

    def _confirm(self, player: SeatView, choice: Choice) -> None:
        right = self.step.right_choices(player)
        if choice.card in (other.card for other in right):
            why_not = _WRONG_PLACE
        else:
            fits_the_sentence = self.step.discard or choice.on is not None
            why_not = (fits_the_sentence and self.step.wrong) or _WRONG_CARD
        if self.judge(choice in right, why_not):
            self.pass_on("confirm", "")
