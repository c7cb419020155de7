"""Draws and words “In the fog” and “Road block”."""

from collections.abc import Sequence

from mototeach.core.catalogues import N_, _, ngettext
from mototeach.learn.puzzles.logic.placing import Constraint, FogPuzzle, PlacingPuzzle
from mototeach.learn.puzzles.logic.puzzle import BoardState, Explanation
from mototeach.learn.puzzles.puzzle import Reason
from mototeach.moto.race import Rider
from mototeach.moto.steps import LONG_MOVE
from mototeach.ui.puzzle_views.board import MOVER, STANDING, LogicBoard
from mototeach.ui.puzzle_views.logic import Described, LogicView, ride_text
from mototeach.ui.race.board import Trail

_SENTENCES = {
    Reason.WRONG_MARK: N_("Look at this cell again. Tap it to clear it."),
    Reason.ONLY_LEFT: N_("No other cell is left. So a rider is **here**."),
    Reason.FREE_CHOICE: N_("There is more than one answer. Try a rider **here**."),
    Reason.ALL_PLACED: N_("Every rider is placed. Tap one to take it away."),
    Reason.READY_TO_CHECK: N_("Every rider is placed. Tap **Check**."),
}
_IN_FOG = {
    Reason.KEPT_FREE: N_("This path is free. So no rider hides **here**."),
    Reason.NEEDED: N_("This path is blocked. So a rider must be **here**."),
    Reason.NONE_SPARE: N_("It takes every rider left to block this path. So none hides **here**."),
    Reason.EMPTY_BY_MANY: N_("Put these paths together. No rider can hide **here**."),
    Reason.TAKEN_BY_MANY: N_("Put these paths together. They need a rider **here**."),
}
_IN_A_WALL = {
    Reason.KEPT_FREE: N_("The **{die}** must stay free. So no rider goes **here**."),
    Reason.NEEDED: N_("You cannot block the **{die}** without a rider **here**."),
    Reason.NONE_SPARE: N_(
        "It takes every rider left to block the **{die}**. So none goes **here**."
    ),
    Reason.EMPTY_BY_MANY: N_("Put these rolls together. No rider can go **here**."),
    Reason.TAKEN_BY_MANY: N_("Put these rolls together. They need a rider **here**."),
}


class PlacingView(LogicView[PlacingPuzzle]):
    """Shows the cells that may hold a rider, and the ways of the ride that is looked at."""

    def answer_work(self, answer: list[str]) -> BoardState:
        return BoardState(placed=frozenset(answer))

    def _paint(
        self, board: LogicBoard, work: BoardState, step: Explanation | None, about: Sequence[int]
    ) -> None:
        constraints = [self.puzzle.constraints[n] for n in about[:2]]
        is_fog = isinstance(self.puzzle, FogPuzzle)
        board.paint("fog" if is_fog else "slot", self.puzzle.cells)
        for constraint in constraints:
            look = "open" if constraint.is_open else "blocked"
            if not (step and step.rides):
                self._paint_ways(board, constraint, work)
            if constraint.to:
                board.paint(f"end-{look}", [constraint.to])
                board.put(MOVER, constraint.start, die=constraint.die)
        if not is_fog:
            board.put(
                MOVER,
                self.puzzle.constraints[0].start,
                die=constraints[0].die if len(constraints) == 1 else 0,
            )
        for cell in sorted(work.placed):
            board.put(STANDING if is_fog else Rider(1, 0), cell)
        if step and step.tap and step.tap not in work.placed:
            board.paint("maybe", [step.tap])

    def _paint_ways(self, board: LogicBoard, constraint: Constraint, work: BoardState) -> None:
        """Draws a ride's paths. A blocked one ends at a rider, or else at some cloud."""
        doubts: dict[str, None] = {}
        for way in self.puzzle.ways(constraint):
            stop = next((n + 1 for n, cell in enumerate(way) if cell in work.placed), None)
            shown = way if constraint.is_open else way[:stop]
            board.lines.append(
                Trail(
                    board.points(constraint.start, shown),
                    "open" if constraint.is_open else "blocked",
                )
            )
            if constraint.to and not (constraint.is_open or stop):
                doubts |= dict.fromkeys(
                    c for c in way if c in self.puzzle.cells and c not in work.crossed
                )
        board.paint("doubt", doubts)

    def _sentence(self, step: Explanation) -> str:
        if step.reason in _SENTENCES:
            return _(_SENTENCES[step.reason])
        constraint = self.puzzle.constraints[step.about[0]]
        if step.reason is not Reason.BROKEN:
            return _((_IN_FOG if constraint.to else _IN_A_WALL)[step.reason], die=constraint.die)
        if constraint.to and constraint.is_open:
            return _("This path is free. So nobody can hide on it.")
        if constraint.to:
            return _("This path is blocked. So somebody must hide on it.")
        if constraint.is_open:
            return _("The **{die}** should stay free. You have blocked it.", die=constraint.die)
        return _("The **{die}** can still get through.", die=constraint.die)


class FogView(PlacingView):
    """Adds what a fog has of its own: its clues, and crosses on every empty cloud."""

    @property
    def question(self) -> str:
        return ngettext(
            "**{n}** rider hides in the fog. Where?",
            "**{n}** riders hide in the fog. Where?",
            self.puzzle.count,
        )

    def answer_work(self, answer: list[str]) -> BoardState:
        return BoardState((), frozenset(answer), frozenset(self.puzzle.cells).difference(answer))

    def _described(self) -> Described:
        clues = (
            f"{ride_text(c.die, c.start, c.to)} {constraint_text(c)}"
            for c in self.puzzle.constraints
        )
        return [(_(self.spec.name), self.puzzle.cells), (_("Paths"), clues)]


class WallView(PlacingView):
    """Adds the words of a road block."""

    @property
    def question(self) -> str:
        return ngettext(
            "Place **{n}** rider. Block only the rolls with a stop sign.",
            "Place **{n}** riders. Block only the rolls with a stop sign.",
            self.puzzle.count,
        )

    def _described(self) -> Described:
        return self._purple_on(self.puzzle.constraints[0].start)


def constraint_text(constraint: Constraint) -> str:
    if constraint.to and not constraint.is_open:
        return _("This path is blocked. A rider hides somewhere on it.")
    if constraint.to:
        has_one_way = constraint.die < LONG_MOVE
        return _("This path is free.") if has_one_way else _("One of these paths is free.")
    if constraint.is_open:
        return _("The **{die}** must stay free. Leave it one way.", die=constraint.die)
    return _("Block the **{die}**. Shut every way.", die=constraint.die)
