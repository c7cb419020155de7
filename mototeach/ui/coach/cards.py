"""The coach's pictures of a round of cards: the table as the player saw it at a moment."""

from typing import Any

from mototeach.mille.history import History
from mototeach.mille.sight import sight
from mototeach.mille.view import Choice
from mototeach.ui.cards import figure, sentences
from mototeach.ui.cards.view import CardsView, Thinking
from mototeach.ui.coach.screen import CoachScreen


class CardCoach(CoachScreen[History]):
    TEMPLATE = "coach_cards.html"
    WITH_DICE = False

    def picture(self, moment: History) -> dict[str, Any]:
        seen, settings = sight(moment, self.player), self.page.settings
        active = None if seen.round_is_over else moment.table.turn
        view = CardsView(seen, Thinking(), settings, active, curtain_is_down=False, only_looks=True)
        parts = view.table_parts()
        if self.decision and seen.own:
            moves = [option.move for option in (self.decision.made, self.decision.other)]
            parts["moves"] = [
                (move, sentences.confirm(seen.own, move), figure.figure(seen.own, move, level=2))
                for move in moves
                if isinstance(move, Choice)
            ]
        return parts
