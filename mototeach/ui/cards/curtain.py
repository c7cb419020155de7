"""Decides whose hand a device shows."""

from collections.abc import Container

from mototeach.core.seats import HUMAN
from mototeach.games.cards import Looks
from mototeach.mille.history import History
from mototeach.mille.sight import last_hit


class Curtain:
    """Hides every hand on a shared device until the person whose turn it is asks for theirs.

    A device with its `own` seat always shows that hand, and no other.
    """

    def __init__(self, history: History, looks: Looks, own: int | None) -> None:
        self._own, self._looks = own, looks
        self._people = [seat for seat, who in enumerate(history.setup.players) if who == HUMAN]
        self._is_shared = len(self._people) > 1
        self._lifted: int | None = None
        self.due: int | None = None
        """The person whom the game waits for."""
        self.follow(history)

    @property
    def shown(self) -> int | None:
        """Gives the seat whose hand may be shown now."""
        if self._own is not None:
            return self._own
        return self._lifted if self._is_shared else next(iter(self._people), None)

    @property
    def is_down(self) -> bool:
        return self.due is not None and self.shown is None

    @property
    def who_looked(self) -> list[int]:
        return sorted(self._looks.seats)

    def recall(self, seats: Container[str]) -> None:
        """Restores which seats have looked at the last hazard, from a page's link."""
        self._looks.seats |= {seat for seat in self._people if str(seat) in seats}

    def follow(self, history: History) -> None:
        """Works out who is due to look or act, and drops the curtain if that has changed.

        After a hazard, all whom it hit get a look, so that nobody can tell who holds an immunity.
        """
        hit, victims = last_hit(history)
        if hit is not self._looks.hit:
            self._looks.hit, self._looks.seats = hit, set()
        table, due = history.table, []
        if table.phase in ("play", "answer"):
            looks = [seat for seat in victims if self._is_shared and seat not in self._looks.seats]
            due = [seat for seat in (*looks, table.seat) if seat in self._people]
        self.due = next(iter(due), None)
        if self._lifted != self.due:
            self._lifted = None

    def lift(self) -> None:
        self._lifted = self.due

    def has_looked(self) -> None:
        if self.due is not None:
            self._looks.seats.add(self.due)
