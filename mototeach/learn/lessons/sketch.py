"""One question as it is set up by tapping. It is a step as a file has it, sound or not."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

import tomlkit

from mototeach.core.dice import FACES
from mototeach.core.errors import BadInput
from mototeach.core.seats import HUMAN
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.lessons.reading import Written, part_from
from mototeach.learn.logic.jam import Mover
from mototeach.learn.logic.placing import Clue
from mototeach.learn.logic.puzzle import MOST_DICE, Kind, Puzzle
from mototeach.learn.logic.roads import ways_from
from mototeach.learn.logic.solving import MODELS
from mototeach.learn.puzzles.puzzle import LETTERS
from mototeach.mille.history import History as CardMoment
from mototeach.mille.positions import position_of
from mototeach.mille.view import SeatView
from mototeach.moto.history import History as RaceMoment
from mototeach.moto.positions import track_text
from mototeach.moto.situation import Situation
from mototeach.moto.track import Track, cell_named

STRAIGHT = "... x9"

# For each sort of question, what a tap on the board can put down, and what its dice are called.
TOOLS = {
    "moves": ("others", "at"),
    "reach": ("letters", "others", "at"),
    "safe": ("others", "at"),
    "safer": ("others", "letters", "at"),
    "nearest": ("letters", "others", "at"),
    "must": ("marked", "others", "at"),
    "plan": ("others", "goal", "at"),
    "jam": ("riders", "others"),
    "back": ("others", "suspects", "at"),
    "fog": ("fog", "open", "stopped"),
    "wall": ("spots", "others", "at"),
}
DICE = {"must": "faces", "plan": "dice", "back": "dice", "wall": "blocked"}
DICE |= dict.fromkeys(("moves", "reach", "safer", "nearest"), "die")
COUNTS = {"fog": "hidden", "wall": "place"}
OF_CARDS = ("playable", "unseen")

_FIRST: dict[str, Written] = {
    "moves": {"die": 3},
    "reach": {"die": 2, "letters": ["A2", "C3", "B4"]},
    "safe": {},
    "safer": {"die": 2},
    "nearest": {"die": 2},
    "must": {"faces": [2, 3], "marked": []},
    "plan": {"dice": [2, 3], "goal": "B6"},
    "jam": {"riders": []},
    "back": {"at": "B6", "dice": [2, 3], "suspects": ["A1", "B1", "C1"]},
    "fog": {"fog": ["B3", "C3"], "hidden": 1, "clues": []},
    "wall": {"spots": ["B2", "B3", "B4"], "place": 1, "blocked": [3, 4, 5, 6]},
}
_ONE_TO_A_CELL = ("others", "suspects", "fog", "spots")
_LISTS = (*_ONE_TO_A_CELL, "letters", "marked")


def about(moment: RaceMoment | CardMoment) -> str | None:
    """A question about a moment of a game, as a step's text. None if nobody has a choice there."""
    if isinstance(moment, RaceMoment):
        now = moment.race.situation
        return tomlkit.dumps(about_a_race(now)) if now else None
    # A computer's hand is no more the teacher's to see than the child's.
    people = [seat for seat, who in enumerate(moment.setup.players) if who == HUMAN]
    seat = moment.table.turn if moment.table.turn in people or not people else people[0]
    return tomlkit.dumps(_about_cards(moment.table.view(seat)))


def about_a_race(now: Situation) -> Written:
    place: Written = {
        "track": str(now.track),
        "at": now.at,
        "others": sorted(now.others),
        "die": now.die,
    }
    place |= {"tokens": now.tokens} if now.tokens else {}
    with suppress(BadInput):
        part_from([{"ask": "safer", **place}], 1, is_own=True)
        return {"ask": "safer", **place}
    return {"ask": "moves", **place}


def _about_cards(view: SeatView) -> Written:
    seen = position_of(view).model_dump(mode="json", exclude_defaults=True, exclude={"game"})
    return {"ask": "playable", **seen}


class Sketch:
    def __init__(self, step: Written) -> None:
        self.step = deepcopy(step)
        if self.sort in TOOLS:
            self._fit_to(self.track)

    @property
    def sort(self) -> str:
        """What it asks. It is "words" where nothing but those can be changed by tapping."""
        step = self.step
        if "puzzle" in step:
            return "words" if "seed" in step["puzzle"] else str(step["puzzle"]["kind"])
        if "ask" in step and ("at" in step or "hand" in step):
            return str(step["ask"])
        if "experiment" in step:
            return "experiment"
        return (
            "words" if step.keys() & {"track", "hand", "kind"} or "options" not in step else "vote"
        )

    @property
    def board(self) -> Written:
        """The part of the step that holds the track and what is on it."""
        board: Written = self.step.get("puzzle", self.step)
        return board

    @property
    def track(self) -> Track:
        return Track.parse(str(track_text(self.board["track"])))

    @property
    def puzzle(self) -> Puzzle:
        """Unchecked, to be drawn."""
        board: Written = self.board | {"kind": Kind(self.sort), "track": str(self.track)}
        board["riders"] = [Mover.model_validate(rider) for rider in board.get("riders", ())]
        board["clues"] = [Clue.model_validate(clue) for clue in board.get("clues", ())]
        return MODELS[Kind(self.sort)].model_construct(**board)

    @property
    def picture(self) -> Picture:
        step, letters = self.step, dict(zip(LETTERS, self.step.get("letters", ()), strict=False))
        given = {key: step[key] for key in ("at", "others", "die") if key in step}
        return Picture.model_construct(road=str(self.track), letters=letters, **given)

    def ask(self, sort: str) -> None:
        """The track and the riders stay, where the new question has any."""
        if sort in OF_CARDS:
            self._forget_the_key("say", "then")
            self.step |= {"ask": sort, "card": self.step.get("card", "green_light")}
            return
        old = self.board if self.sort in TOOLS else {}
        if sort not in TOOLS:
            self.step = {"experiment": "one-die"} if sort == "experiment" else {"options": []}
            return
        board = {"track": STRAIGHT, **deepcopy(_FIRST[sort])}
        kept = ("track", "die", *(key for key in ("at", "others") if key in TOOLS[sort]))
        board |= {k: old[k] for k in kept if k in old and (k != "die" or k in board)}
        if "at" in TOOLS[sort]:
            board["at"] = _FIRST[sort].get("at", board.get("at", "B1"))
        is_logic = sort in list(Kind)
        tokens = {"tokens": old["tokens"]} if "tokens" in old and not is_logic else {}
        self.step = (
            {"puzzle": {"kind": sort, **board}} if is_logic else {"ask": sort, **board, **tokens}
        )
        self._fit_to(self.track)

    def lay(self, track: Track) -> None:
        self._forget_the_key()
        self.board["track"] = str(track)
        self._fit_to(track)

    def put(self, tool: str, cell: str) -> None:
        """A second tap takes it away again."""
        self._forget_the_key()
        board = self.board
        if tool in _ONE_TO_A_CELL and cell == board.get("at"):
            return
        was_there = tool in _LISTS and cell in board.get(tool, ())
        if tool == "at" or tool in _ONE_TO_A_CELL:
            for key in board.keys() & _ONE_TO_A_CELL:
                board[key] = [other for other in board[key] if other != cell]
        if tool in _LISTS:
            rest = [other for other in board.get(tool, ()) if other != cell]
            board[tool] = rest if was_there else [*rest, cell]
        else:
            board[tool] = cell

    def ride(self, tool: str, start: str, end: str) -> None:
        """A rider of a jam, or a clue. From a cell to itself takes away those that start there."""
        self._forget_the_key()
        key, first = ("riders", "at") if tool == "riders" else ("clues", "from")
        if start == end or tool == "riders":
            rest = [one for one in self.board[key] if one[first] != start]
        else:
            rest = self.board[key]
        die = next((face for face in FACES if end in ways_from(self.track, start, face)), None)
        if start != end and die is None:
            raise BadInput("No roll leads from there to here.")
        rider = {"at": start, "die": die, "goal": end}
        clue = {"from": start, "die": die, "to": end, "open": tool == "open"}
        self.board[key] = rest + [rider if tool == "riders" else clue] * (start != end)

    def roll(self, face: int) -> None:
        """0 takes the last of a row of dice away."""
        self._forget_the_key()
        board, key = self.board, DICE[self.sort]
        if key == "dice":
            board[key] = [*board[key], face][:MOST_DICE] if face else board[key][:-1]
        elif face:
            board[key] = face if key == "die" else sorted(set(board[key]) ^ {face})

    def choose(self, key: str, value: object) -> None:
        self._forget_the_key()
        self.board[key] = value

    def write(self, key: str, text: str) -> None:
        self.step[key] = text
        if not text:
            del self.step[key]

    def write_option(self, number: int, text: str) -> None:
        options = list(map(str, self.step["options"]))
        options[number : number + 1] = [text] * bool(text)
        self.step["options"] = options
        if str(self.step.get("right")) not in options:
            self.step.pop("right", None)

    def _forget_the_key(self, *more: str) -> None:
        """One from a file was about the board as it was."""
        for key in ("right", "options", *more):
            self.step.pop(key, None)

    def _fit_to(self, track: Track) -> None:
        """What has no cell on this track goes, and what must be there moves."""
        board = self.board

        def on_it(cells: Any) -> list[str]:
            return [cell for cell in map(cell_named, cells) if cell in track.cells]

        for key, otherwise in (("at", track.lanes[0][0]), ("goal", track.lanes[0][-1])):
            if key in board:
                board[key] = (*on_it([board[key]]), otherwise)[0]
        for key in board.keys() & _LISTS:
            cells = on_it(board[key].values() if isinstance(board[key], dict) else board[key])
            board[key] = [c for c in cells if key not in _ONE_TO_A_CELL or c != board.get("at")]
        for key, ends in (("riders", ("at", "goal")), ("clues", ("from", "to"))):
            if key in board:
                board[key] = [
                    one for one in board[key] if len(on_it(one[end] for end in ends)) == 2
                ]
