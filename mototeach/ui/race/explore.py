"""Fills the "Test it" sheet: trial rolls, two rolls in a row, charts and a map."""

from collections import Counter
from typing import Any

from mototeach.core.catalogues import N_, _, ngettext, one_decimal
from mototeach.core.dice import FACES, Odds
from mototeach.moto.events import Rolled
from mototeach.moto.hints import distance
from mototeach.moto.history import History
from mototeach.moto.race import Race
from mototeach.moto.situation import Move
from mototeach.moto.tokens import prize_for
from mototeach.moto.turns import turns_table
from mototeach.moto.what_if import two_rolls
from mototeach.ui.components.words import odds_text
from mototeach.ui.race.board import BoardPicture, CellText
from mototeach.ui.race.overlay import Overlay
from mototeach.ui.stage.chart_data import BAD, CHOSEN, GOOD, PLAIN, Bar, BarChart

TRIAL_ROLLS = 12
MAX_TRIAL_ROLLS = 1200

TABS = {
    "try": N_("Try rolls"),
    "compare": N_("Compare"),
    "two": N_("Two rolls"),
    "map": N_("Map"),
    "dice": N_("Our dice"),
}
_MAP_PIECES = 60


def open_tabs(overlay: Overlay | None) -> list[str]:
    """Lists the tabs that have something to show, and that give away no guess."""
    if overlay is None or not overlay.is_on:
        return ["dice"]
    chooser, level, shown = overlay.chooser, overlay.settings.level, overlay.is_revealed
    move = chooser.chosen
    available = {
        "try": shown and move and chooser.asks_about(move),
        "compare": shown and overlay.race.die and len(chooser.lit) > 1,
        "two": shown and level > 1 and move and not move.finishes and chooser.question == "mine",
        "map": level > 2,
        "dice": True,
    }
    return [tab for tab in TABS if available[tab]]


def sheet(tab: str, history: History, overlay: Overlay | None) -> dict[str, Any]:
    """Gives the values that the template needs for a tab."""
    move = overlay.chooser.chosen if overlay else None
    if overlay and move and tab == "try":
        return _trial(overlay, move)
    if overlay and move and tab == "two":
        tree = two_rolls(move)
        return {"tree": tree.branches, "odds": odds_text(tree.odds, overlay.settings.level)}
    return {"rolls": _rolls_so_far(history).total()} if tab == "dice" else {}


def charts(tab: str, history: History, overlay: Overlay | None) -> tuple[BarChart, ...]:
    if tab == "dice":
        counts = _rolls_so_far(history)
        bars = tuple(Bar(str(face), counts[face], str(counts[face]), PLAIN) for face in FACES)
        title = ngettext("{n} roll so far", "{n} rolls so far", counts.total())
        return (BarChart(title, bars, line=counts.total() / 6),)
    return _comparison(overlay) if overlay and tab == "compare" else ()


def draw_map(race: Race, board: BoardPicture) -> None:
    """Shades each cell ahead by the turns to the flag, if the rider were to land there."""
    track, rider = race.track, race.rider
    assert rider.cell is not None
    first, turns = track[rider.cell].piece, {}
    for name, cell in track.cells.items():
        if first <= cell.piece < first + _MAP_PIECES:
            tokens = rider.tokens + prize_for(track, rider.cell, name, race.bonus_taken)
            turns[name] = turns_table(track, tokens).landing(name, tokens, race.bonus_taken)
    most = max(turns.values())
    board.marks.clear()
    board.trails.clear()
    board.heat = [CellText(board.at(cell), one_decimal(n), n / most) for cell, n in turns.items()]


def _trial(overlay: Overlay, move: Move) -> dict[str, Any]:
    hits, rolls = overlay.chooser.answer(move), overlay.chooser.trial
    counts = Counter(rolls)
    return {
        "card": overlay.card(move),
        "counts": counts,
        "tallest": max([6, *counts.values()]),
        "rolls": len(rolls),
        "hits": sum(counts[face] for face in hits),
        # Exact, because the rolls come in twelves.
        "expected": len(rolls) * len(hits) // 6,
        "batch": TRIAL_ROLLS,
        "may_roll": len(rolls) < MAX_TRIAL_ROLLS,
    }


def _rolls_so_far(history: History) -> Counter[int]:
    return Counter(event.face for event in history.events_backwards() if isinstance(event, Rolled))


def _comparison(overlay: Overlay) -> tuple[BarChart, ...]:
    chooser, level = overlay.chooser, overlay.settings.level
    odds, ways = [], []
    for move in chooser.lit:
        letter = chooser.letters[move]
        colour = CHOSEN if move is chooser.chosen else None
        hits = len(chooser.answer(move)) if chooser.asks_about(move) else move.safe
        if move.misses_turn and chooser.question == "mine":
            odds.append(Bar(letter, 0, _("miss"), BAD))
        else:
            text = odds_text(Odds(hits), 2) if level > 1 else str(hits)
            odds.append(Bar(letter, hits, text, colour or GOOD))
        way = distance(move, level)
        ways.append(Bar(letter, way, one_decimal(way) if level > 1 else str(way), colour or PLAIN))
    asked = (
        _("Safe rolls, out of 6") if chooser.question == "mine" else _("Blocked rolls, out of 6")
    )
    measure = _("Average turns to the flag") if level > 1 else _("Cells to the flag")
    return BarChart(asked, tuple(odds), top=6), BarChart(measure, tuple(ways))
