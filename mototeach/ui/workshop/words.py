"""Words what the track and deck editors say."""

from fractions import Fraction

from mototeach.core.catalogues import N_, _
from mototeach.moto.building import MisfitReason
from mototeach.moto.pieces import MAX_PIECES
from mototeach.moto.track import Cell, CellKind
from mototeach.ui.components.words import as_odds, percent

JAM_LETTERS = "KLMNP"
"""As for moves, these are no lane's letters."""

PAINTS = {
    CellKind.ROAD: (N_("Road"), N_("Tap a cell to make it plain road.")),
    CellKind.WHITE: (N_("White"), N_("Tap a cell. Tokens do not work on white.")),
    CellKind.GREEN: (N_("Green"), N_("Tap a cell. A green circle gives tokens.")),
    CellKind.RED: (N_("Red"), N_("Tap a cell. A red circle costs a turn.")),
    CellKind.OIL: (N_("Oil"), N_("Tap a cell. Oil costs a turn.")),
    CellKind.TIME_TRIAL: (N_("Clock"), N_("Tap a cell. A clock costs a turn.")),
}
_MISFITS = {
    MisfitReason.CRASH: N_("The road would run into itself here."),
    MisfitReason.TOO_LONG: N_("No more pieces fit. The limit is {limit}."),
    MisfitReason.SECOND_BONUS: N_("You have a bonus row here. One is the limit."),
    MisfitReason.BEND_FIRST: N_("A track cannot start with a bend."),
    MisfitReason.LAST_ROW: N_("A track needs at least one row."),
    MisfitReason.NO_PAINT: N_("Bends and stars cannot be painted."),
}


def misfit(why: MisfitReason) -> str:
    return _(_MISFITS[why], limit=MAX_PIECES)


def cell_label(cell: Cell) -> str:
    return f"{cell.name}: {_(PAINTS[cell.kind][0])}"


def of_hands(chance: Fraction, level: int) -> str:
    """Words an exact chance as a share of 100, since its own numbers are too big to count."""
    odds = as_odds(chance)
    if level == 3:
        return percent(odds)
    if odds.percent_is_exact:
        return _("{hits} out of {cases}", hits=odds.percent, cases=100)
    # Rounding must not make a chance look certain or impossible.
    return _("about {n} in 100", n=min(max(odds.percent, 1), 99))
