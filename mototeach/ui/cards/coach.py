"""Reviews a round of cards, and shows the table as the player saw it at each moment."""

from typing import Any

from mototeach.coach.card_review import card_moments
from mototeach.coach.judging import Grade
from mototeach.core.catalogues import _
from mototeach.games.cards import CardPlay
from mototeach.mille.cards import DISTANCES, GOAL, HAZARDS, miles
from mototeach.mille.history import History
from mototeach.mille.odds import hidden_cures
from mototeach.mille.sight import sight
from mototeach.mille.view import Choice, SeatView
from mototeach.ui.cards import figure, sentences
from mototeach.ui.cards.names import card_name
from mototeach.ui.cards.view import CardsView, Thinking
from mototeach.ui.coach.screen import CoachScreen


class CardCoach(CoachScreen[History]):
    TEMPLATE = "cards/coach.html"
    WITH_DICE = False

    def moments_of(self, round: int) -> list[History]:
        assert isinstance(self.play, CardPlay)
        return card_moments(self.play, round)

    def moves_at(self, moment: History) -> list[Choice]:
        return moment.table.view(self.player).moves

    def picture(self, moment: History) -> dict[str, Any]:
        seen, settings = sight(moment, self.player), self.settings
        active = None if seen.round_is_over else moment.table.turn
        view = CardsView(seen, Thinking(), settings, active, curtain_is_down=False, only_looks=True)
        context = view.table_context()
        if self.decision and seen.own:
            own, options = seen.own, (self.decision.made, self.decision.other)
            moves = [option.move for option in options if isinstance(option.move, Choice)]
            context["moves"] = [
                (move, sentences.confirm(own, move), _does(own, move)) for move in moves
            ]
            better, worse = moves[::-1] if self.decision.grade is Grade.MISTAKE else moves
            context["reason"] = reason(own, better, worse)
        return context


def _does(view: SeatView, move: Choice) -> str:
    card, on = move
    return figure.gives_up(view, card) if on is None else sentences.effect(view, card, on)


def reason(view: SeatView, better: Choice, worse: Choice) -> str:
    """Says what the better move does that the worse one does not."""
    card, on = better
    if on is None:
        if card == worse.card:
            return _("Playing this card does not help you here.")
        return _("It keeps **{card}** for later.", card=card_name(worse.card))
    if card in DISTANCES:
        if (total := view.side.distance + miles(card)) >= GOAL:
            return _("That wins the round!")
        if worse.on is not None and miles(worse.card) > miles(card):
            return _("It keeps **{card}** for later.", card=card_name(worse.card))
        return _("It takes you to **{total}** at once.", total=total)
    if card not in HAZARDS or worse.on is None or worse.card not in HAZARDS:
        return sentences.effect(view, card, on)
    if view.table.sides[on].distance > view.table.sides[worse.on].distance:
        return _("It stops the rival who has gone further.")
    fewer, more = (hidden_cures(view, move.card).odds.hits for move in (better, worse))
    if fewer < more:
        return _("Fewer hidden cards fix it: **{fewer}**, not {more}.", fewer=fewer, more=more)
    if card != worse.card:
        return _("It keeps **{card}** for later.", card=card_name(worse.card))
    return sentences.effect(view, card, on)
