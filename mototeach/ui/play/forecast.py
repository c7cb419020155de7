"""Estimates each move's chances for the turn that is on the screen."""

from collections.abc import Sequence

from mototeach.coach.chances import ChanceEstimator, ChoicePoint
from mototeach.coach.tally import MoveChance, Tally
from mototeach.core.catalogues import _, ngettext, whole
from mototeach.ui.stage import POLL_MS


class Forecast:
    def __init__(self) -> None:
        self._position: ChoicePoint | None = None
        self._estimating: ChanceEstimator | None = None

    @property
    def tally(self) -> Tally | None:
        return self._estimating.latest if self._estimating else None

    @property
    def poll_after(self) -> int | None:
        return POLL_MS if self._estimating and not self._estimating.is_done else None

    def follow(self, position: ChoicePoint | None, owners: Sequence[int] | None = None) -> None:
        """Starts estimating a position, unless it is the present one. None stops the work."""
        if position != self._position:
            if self._estimating:
                self._estimating.stop()
            self._position = position
            self._estimating = ChanceEstimator(position, owners) if position else None

    def poll(self) -> None:
        if self._estimating and not self._estimating.poll() and self._estimating.error:
            raise self._estimating.error


def standing(chance: MoveChance) -> str:
    """Says whether a move is the best, or too close to call."""
    if chance.too_close:
        return _("too close to call")
    return _("best") if chance.is_best else ""


def method(tally: Tally | None) -> str:
    """Says how many games the estimates rest on."""
    if tally is None:
        return ""
    return ngettext(
        "Estimates, from {many} game played out for each move.",
        "Estimates, from {many} games played out for each move.",
        tally.runs,
        many=whole(tally.runs),
    )
