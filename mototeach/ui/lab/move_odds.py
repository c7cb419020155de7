"""Reads from a game's view the odds that its viewer may see now, for an experiment to try."""

from collections.abc import Sequence
from typing import NamedTuple

from mototeach.core.catalogues import N_, _
from mototeach.core.dice import FACES
from mototeach.learn.lab.moves import Draw
from mototeach.mille.cards import laid_out
from mototeach.mille.view import Choice
from mototeach.moto.figures import key_of
from mototeach.ui.cards import figure, sentences
from mototeach.ui.cards.view import CardsView
from mototeach.ui.race.view import RaceView

NOTHING_TO_TRY = N_("There is no move to try right now.")
_HIDDEN = {"guess": N_("Guess first. Then find out!"), "off": N_("The odds are off.")}


class MoveRow(NamedTuple):
    key: object
    """The move, as `View.selected` names it."""
    draw: Draw
    sign: str
    """A race move's letter, or the sprite of the card that is played."""
    caption: str = ""
    badge: str = ""
    is_chosen: bool = False
    is_drawn: bool = True
    """Whether the board shows it. A move that costs other tokens is only in the table."""


class MoveOdds(NamedTuple):
    position: object
    """All that the odds depend on, or None if there is nothing to try."""
    says: str
    """The question that a try answers, or why there are no rows."""
    rows: Sequence[MoveRow] = ()
    is_estimate: bool = False


def move_odds(view: RaceView | CardsView) -> MoveOdds:
    """Gives no rows while the view hides its odds, because many tries would give them away."""
    return _of_race(view) if isinstance(view, RaceView) else _of_cards(view)


def _of_race(view: RaceView) -> MoveOdds:
    overlay = view.choosing
    if overlay is None:
        return MoveOdds(None, _(NOTHING_TO_TRY))
    chooser, now = overlay.chooser, overlay.chooser.situation
    if not overlay.is_revealed:
        return MoveOdds(now, _(_HIDDEN["guess" if overlay.is_on else "off"]))
    lit, is_mine = chooser.lit or now.choices, chooser.question == "mine"
    rows = [
        MoveRow(
            key_of(move),
            Draw(FACES, chooser.answer(move) if chooser.asks_about(move) else FACES),
            chooser.letters.get(move, "–"),
            badge="flag" if move.finishes else "red" if move.misses_turn else "",
            is_chosen=move is chooser.chosen,
            is_drawn=move in lit,
        )
        for move in now.choices
    ]
    says = _("How often is the next roll safe?") if is_mine else _("How often do you block?")
    return MoveOdds(now, says, rows)


def _of_cards(view: CardsView) -> MoveOdds:
    own = view.sight.own
    if own is None or view.sight.round_is_over:
        return MoveOdds(None, _(NOTHING_TO_TRY))
    if not view.shows_odds:
        return MoveOdds(own, _(_HIDDEN[view.settings.mode]))
    # Out of turn, there is only the next draw to try.
    moves: Sequence[Choice | None] = own.moves if view.player else [None]
    rows = []
    for move in moves:
        if found := figure.figure(own, move, level=1):
            draw = Draw(laid_out(found.chance.pool), found.chance.wanted)
            sign = "card-back" if move is None else "bin" if move.on is None else move.card
            caption = f"{sentences.confirm(own, move)}. " if move else ""
            is_chosen = move is not None and move == view.thinking.choice
            key = move and tuple(move)
            rows.append(MoveRow(key, draw, sign, caption + found.question, is_chosen=is_chosen))
    if not rows:
        return MoveOdds(None, _(NOTHING_TO_TRY))
    return MoveOdds(
        own, _("Draw a hidden card, and put it back."), rows, own.reshuffled is not None
    )
