"""What a logic puzzle asks, and each step of its reasoning, in words."""

from collections.abc import Iterable, Mapping
from typing import Any

from mototeach.core.catalogues import N_, _, ngettext
from mototeach.learn.logic.back import SUSPECTS, Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import Must, Stops
from mototeach.learn.logic.placing import Fog, Placing, Trial, Wall
from mototeach.learn.logic.plan import Plan
from mototeach.learn.logic.puzzle import Kind, Puzzle, Reason, Step
from mototeach.learn.logic.roads import Fault, Ride
from mototeach.moto.refusals import why_not
from mototeach.moto.situation import Situation
from mototeach.moto.steps import LONG_MOVE
from mototeach.ui.logic.picture import MOVER, LogicBoard, mover, rider_name
from mototeach.ui.race.pointing import out_of_reach

_NAMES = {
    Kind.MUST: N_("Must or might?"),
    Kind.PLAN: N_("Reach the ring"),
    Kind.JAM: N_("Traffic jam"),
    Kind.BACK: N_("Rewind"),
    Kind.FOG: N_("In the fog"),
    Kind.WALL: N_("Road block"),
}
_QUESTIONS = {
    Kind.MUST: N_("You will stop on a **star**. Must, might or can’t?"),
    Kind.PLAN: N_("Use every die once. Reach the **ring**."),
    Kind.JAM: N_("Get each rider to its own box. Who must go **first**?"),
    Kind.BACK: N_("Purple has ridden these rolls. Where did it **start**?"),
}
_HOW = {
    Kind.MUST: N_("Tap a die. Then tap the cells where Purple can stop."),
    Kind.PLAN: N_("Tap a die. Then tap a cell."),
    Kind.JAM: N_("Tap a rider to send it."),
    Kind.BACK: N_("Tap a letter."),
    Kind.FOG: N_("Tap a small picture to see it. Tap a cloud to guess."),
    Kind.WALL: N_("Tap a die to see its ways. Then tap a white cell."),
}
_ON_PAPER = {
    Kind.MUST: N_("Put a dot on every stop."),
    Kind.PLAN: N_("You may use the dice in any order. Draw the way."),
    Kind.JAM: N_("Each rides its own die, once. Number the riders in order."),
    Kind.BACK: N_("Tick the letter."),
    Kind.FOG: N_("Cross out the empty cells."),
    Kind.WALL: N_("Use the white cells."),
}
_FAULTS = {
    Fault.RIDER: N_("A rider is in the way."),
    Fault.RED: N_("You may not stop on a red circle."),
    Fault.FINISH: N_("You may not cross the finish."),
}
VERDICTS = {"must": N_("Must"), "might": N_("Might"), "cannot": N_("Can’t")}
_CONCLUSIONS = {
    "must": N_("Every stop is a star. So you **must** stop on one."),
    "might": N_("One stop is a star, and one is not. So you **might**."),
    "cannot": N_("No stop is a star. So you **can’t** stop on one."),
}
_SENTENCES = {
    Reason.GO_BACK: N_("It cannot be done from here. Tap **Undo**."),
    Reason.WRONG_MARK: N_("Look at this cell again. Tap it to clear it."),
    Reason.STAYS: N_("With a **{die}**, a rider is in the way. You stay where you are."),
    Reason.KEEP: N_("Only a **{die}** can end on the ring. Keep it for last."),
    Reason.NO_MOVE: N_("The **{die}** cannot go now."),
    Reason.DEAD_END: N_("If the **{die}** goes now, you never reach the ring."),
    Reason.WRONG_CELL: N_(
        "The **{die}** must not stop on a cross. From there you never reach the ring."
    ),
    Reason.RIDE: N_("So ride the **{die}** to here."),
    Reason.SUPPOSE: N_("What if **{rider}** goes now?"),
    Reason.SHUTS_IN: N_("Then **{other}** can never get through. So {rider} must wait."),
    Reason.JAMS: N_("Then the rest are in each other’s way. So {rider} must wait."),
    Reason.GOES: N_("So **{rider}** goes now."),
    Reason.CAME_FROM: N_("Go back one roll. Before the **{die}**, Purple was on a dot."),
    Reason.STARTED: N_("So it started on **{letter}**."),
    Reason.WRONG_SUSPECT: N_("Not **{letter}**. From there, Purple cannot get here."),
    Reason.NO_SUSPECT: N_("It started on a letter. Tap one."),
    Reason.STUCK: N_("Now you are stuck. Tap **Undo**."),
    Reason.MISSED: N_("That is not the ring. Tap **Undo**."),
    Reason.ONLY_LEFT: N_("No other cell is left. So a rider is **here**."),
    Reason.FREE_CHOICE: N_("There is more than one answer. Try a rider **here**."),
    Reason.ALL_PLACED: N_("Every rider is placed. Tap one to take it away."),
    Reason.READY_TO_CHECK: N_("Every rider is placed. Tap **Check**."),
    Reason.ALL_FOUND: N_("There are no more. Tap **I have them all**."),
}
_OF_STOPS = {
    Reason.CASES: N_("With a **{die}**, Purple can stop on these cells."),
    Reason.RODE: N_("Yes! With a **{die}**, Purple can stop here."),
    Reason.ONE_MORE: N_("There are more. Where can Purple go with a **{die}**?"),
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


def kind_name(kind: Kind) -> str:
    return _(_NAMES[kind])


def kind_icon(kind: Kind) -> str:
    return f"logic-{kind}"


def question(puzzle: Puzzle) -> str:
    if isinstance(puzzle, Stops):
        return _("Find **every** cell that Purple can stop on.")
    if isinstance(puzzle, Fog):
        return ngettext(
            "**{n}** rider hides in the fog. Where?",
            "**{n}** riders hide in the fog. Where?",
            puzzle.hidden,
        )
    if isinstance(puzzle, Wall):
        return ngettext(
            "Place **{n}** rider. Block only the rolls with a stop sign.",
            "Place **{n}** riders. Block only the rolls with a stop sign.",
            puzzle.place,
        )
    return _(_QUESTIONS[puzzle.kind])


def how_to_play(puzzle: Puzzle) -> str:
    if isinstance(puzzle, Back) and len(puzzle.dice) > 1:
        return _("Tap where it was one roll ago. Or tap a letter.")
    return _(_HOW[puzzle.kind])


def on_paper(puzzle: Puzzle) -> str:
    return _(_ON_PAPER[puzzle.kind])


def answer_text(puzzle: Puzzle, answer: Any) -> str:
    """Words one of `puzzle.answers()`. Cells have no names on paper, so a picture must add them."""
    match puzzle:
        case Must():
            return _(VERDICTS[answer])
        case Plan():
            return ", ".join(str(die) for die, _cell in answer)
        case Jam():
            starts = [rider.at for rider in puzzle.riders]
            return ", ".join(rider_name(mover(puzzle, starts.index(cell))) for cell in answer)
        case Back():
            return SUSPECTS[puzzle.suspects.index(answer)]
    return ""


def describe(puzzle: Puzzle, letters: Mapping[str, str]) -> str:
    """By cell names, for those who cannot see it."""
    named: list[tuple[str, Iterable[object]]] = [(_("A rider"), puzzle.others)]
    if isinstance(puzzle, Jam):
        for who, rider in enumerate(puzzle.riders):
            named.append((rider_name(mover(puzzle, who)), [_ride(rider.die, rider.at, rider.goal)]))
    elif isinstance(puzzle, Fog):
        clues = (f"{_ride(t.die, t.start, t.to)} {of_trial(t)}" for t in puzzle.trials)
        named += [(kind_name(puzzle.kind), puzzle.fog), (_("Paths"), clues)]
    elif isinstance(puzzle, Must | Plan | Back | Wall):
        named += [(rider_name(MOVER), [puzzle.at]), (_("Dice"), puzzle.rolls)]
    if isinstance(puzzle, Back):
        letters = dict(zip(SUSPECTS, puzzle.suspects, strict=False))
    named += [
        (_("a star"), getattr(puzzle, "marked", ())),
        (_("The ring"), [getattr(puzzle, "goal", "")]),
    ]
    named += [(letter, [cell]) for letter, cell in letters.items()]
    listed = ((name, ", ".join(map(str, things))) for name, things in named)
    return "; ".join(f"{name}: {things}" for name, things in listed if things)


def _ride(die: int, start: str, end: str | None) -> str:
    return _("A {die} from {start} to {end}.", die=die, start=start, end=end)


def of_trial(trial: Trial) -> str:
    if trial.to and not trial.is_open:
        return _("This path is blocked. A rider hides somewhere on it.")
    if trial.to:
        has_one_way = trial.die < LONG_MOVE
        return _("This path is free.") if has_one_way else _("One of these paths is free.")
    if trial.is_open:
        return _("The **{die}** must stay free. Leave it one way.", die=trial.die)
    return _("Block the **{die}**. Shut every way.", die=trial.die)


def sentence(puzzle: Puzzle, step: Step) -> str:
    reason, about = step.reason, step.about
    blanks: dict[str, object] = {"die": about[0]} if about else {}
    if reason is Reason.OUT_OF_REACH:
        return refusal(step.rides[0], LogicBoard(puzzle.course))
    if reason is Reason.STOPPED:
        return _faults(step) or _(_FAULTS[Fault.RED])
    if isinstance(puzzle, Must):
        return _must(puzzle, step)
    if isinstance(puzzle, Placing) and reason not in _SENTENCES:
        return _placing(puzzle, step)
    if reason is Reason.RODE:
        return _("Yes, it could have come from there.") if isinstance(puzzle, Back) else ""
    if isinstance(puzzle, Jam):
        riders = [rider_name(mover(puzzle, who)) for who in about]
        if reason is Reason.WAITS:
            return _waiting(riders)
        blanks = dict(zip(("rider", "other"), riders, strict=False))
    if isinstance(puzzle, Back) and reason is Reason.STARTED and len(puzzle.answers()) > 1:
        return _("It could have started on any of these: **{letters}**.", letters=_starts(puzzle))
    if isinstance(puzzle, Back) and (cell := step.tap or next(iter(step.out), "")):
        blanks["letter"] = SUSPECTS[puzzle.suspects.index(cell)]
    if reason is Reason.NOT_THIS:
        return _not_this(step, blanks)
    causes = _faults(step) if reason in (Reason.NO_MOVE, Reason.WRONG_SUSPECT) else ""
    return f"{_(_SENTENCES[reason], **blanks)} {causes}".strip()


def _starts(puzzle: Back) -> str:
    lettered = zip(SUSPECTS, puzzle.suspects, strict=False)
    return ", ".join(letter for letter, cell in lettered if cell in puzzle.answers())


def refusal(ride: Ride, board: LogicBoard) -> str:
    """Draws and says why the die does not lead to the end of a ride."""
    situation = Situation(board.track, ride.start, ride.die)
    says = out_of_reach(situation, ride.end, why_not(situation, ride.end), board)
    board.keep_signs_in_sight()
    return says


def _faults(step: Step) -> str:
    found = {ride.fault for ride in step.rides}
    return " ".join(_(text) for fault, text in _FAULTS.items() if fault in found)


def _waiting(riders: list[str]) -> str:
    if len(riders) == 1:
        return _("**{rider}** cannot go yet. A rider is in the way.", rider=riders[0])
    return _("These cannot go yet: **{riders}**.", riders=", ".join(riders))


def _not_this(step: Step, blanks: dict[str, object]) -> str:
    if all(ride.fault for ride in step.rides):
        return _("Not **{letter}**.", letter=blanks["letter"]) + " " + _faults(step)
    return _("Not **{letter}**. From there, a {die} ends somewhere else.", **blanks)


def _must(puzzle: Must, step: Step) -> str:
    if step.reason is Reason.VERDICT:
        return _(_CONCLUSIONS[puzzle.answers()[0]])
    if step.reason is Reason.NOT_MIGHT:
        return _("You have tried every stop.") + " " + _(_CONCLUSIONS[puzzle.answers()[0]])
    if step.reason is Reason.ALL_FOUND:
        return _(_SENTENCES[step.reason])
    (die,), sorts = step.about, {ride.end in puzzle.marked for ride in step.rides}
    if isinstance(puzzle, Stops):
        return _(_OF_STOPS.get(step.reason) or _SENTENCES[step.reason], die=die)
    if step.reason is Reason.STAYS or not step.rides[0].path:
        is_star = puzzle.at in puzzle.marked
        ending = _("That is a star.") if is_star else _("That is not a star.")
        return f"{_(_SENTENCES[Reason.STAYS], die=die)} {ending}"
    if step.reason is not Reason.CASES:
        if True in sorts:
            return _("A **{die}** can stop here, on a star.", die=die)
        return _("A **{die}** can stop here, with no star.", die=die)
    if len(sorts) > 1:
        return _("A **{die}** can stop on a star, or with no star.", die=die)
    if True in sorts:
        return _("A **{die}** always stops on a star.", die=die)
    return _("A **{die}** never stops on a star.", die=die)


def _placing(puzzle: Placing, step: Step) -> str:
    trial = puzzle.trials[step.about[0]]
    if step.reason is not Reason.BROKEN:
        return _((_IN_FOG if trial.to else _IN_A_WALL)[step.reason], die=trial.die)
    if trial.to and trial.is_open:
        return _("This path is free. So nobody can hide on it.")
    if trial.to:
        return _("This path is blocked. So somebody must hide on it.")
    if trial.is_open:
        return _("The **{die}** should stay free. You have blocked it.", die=trial.die)
    return _("The **{die}** can still get through.", die=trial.die)
