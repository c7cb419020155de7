"""Tells a set that is only unfinished, which the editor can open, from a file that is wrong."""

import re
from typing import Annotated

import tomlkit
from pydantic import ConfigDict, Field

from mototeach.core.errors import BadInput, MotoTeachError
from mototeach.core.models import Model, checked
from mototeach.learn.lessons.keys import WrongKey
from mototeach.learn.lessons.lesson import MAX_STEPS
from mototeach.learn.lessons.question_draft import FIRST, TOOLS, QuestionDraft
from mototeach.learn.lessons.reading import Written, read_own, written_in
from mototeach.learn.lessons.steps import MAX_OPTIONS, Ask
from mototeach.learn.lessons.writing import WrittenSet
from mototeach.learn.puzzles.kinds import LogicKind
from mototeach.learn.puzzles.logic.jam import Mover
from mototeach.learn.puzzles.logic.placing import Clue

_MAX_ENTRIES = 1000
_UNKNOWN_NAME = "“{key}” is not a known name. Check its spelling."

_Face = Annotated[int, Field(ge=1, le=6)]
_Faces = Annotated[list[_Face], Field(max_length=6)]
_Cells = Annotated[list[str], Field(max_length=_MAX_ENTRIES)]


class _Board(Model):
    """Checks the types of all that taps put on a board, but not how they fit together."""

    model_config = ConfigDict(extra="ignore", strict=True)

    track: str = ""
    at: str = ""
    goal: str = ""
    die: _Face = 1
    dice: _Faces = []  # noqa: RUF012  (pydantic copies it)
    faces: _Faces = []  # noqa: RUF012
    blocked: _Faces = []  # noqa: RUF012
    others: _Cells = []  # noqa: RUF012
    letters: _Cells | dict[str, str] = []  # noqa: RUF012
    suspects: _Cells = []  # noqa: RUF012
    marked: _Cells = []  # noqa: RUF012
    fog: _Cells = []  # noqa: RUF012
    spots: _Cells = []  # noqa: RUF012
    hidden: _Face = 1
    place: _Face = 1
    riders: Annotated[list[Mover], Field(max_length=_MAX_ENTRIES)] = []  # noqa: RUF012
    clues: Annotated[list[Clue], Field(max_length=_MAX_ENTRIES)] = []  # noqa: RUF012


class _Puzzle(_Board):
    kind: LogicKind
    track: str


class _Step(_Board):
    name: str | int = ""
    say: str = ""
    then: str = ""
    ask: Ask | None = None
    options: Annotated[list[str | int], Field(max_length=MAX_OPTIONS)] = []  # noqa: RUF012
    puzzle: _Puzzle | None = None


class _Steps(Model):
    step: Annotated[list[Written], Field(max_length=MAX_STEPS)]


def is_an_empty_set(data: bytes) -> bool:
    """Whether a file with no steps begins as the editor begins a set."""
    return bool(re.search(rb"(?m)^title\s*=", data.replace(b"\0", b"")))


def editable_set(text: str) -> WrittenSet:
    """Opens a set. It is refused as the reader refuses it, unless the editor can mend it."""
    try:
        read_own(text)
    except BadInput as refusal:
        try:
            _check_all_but_the_unfinished(text)
        except MotoTeachError:
            raise refusal from None
    return WrittenSet(text)


def _check_all_but_the_unfinished(text: str) -> None:
    head = written_in(text)
    steps = checked(_Steps, {"step": head.get("step", [])}).step or [{}]
    # With stand-ins for the title and the questions, the reader checks the rest of the file.
    head["step"] = [{"say": "?", "name": s.get("name", n)} for n, s in enumerate(steps, start=1)]
    read_own(tomlkit.dumps(head | ({"title": "?"} if "title" in head else {})))
    written = WrittenSet(text)
    for index, step in enumerate(written.steps):
        try:
            written.read(index)
        except MotoTeachError as error:
            if isinstance(error, WrongKey) or error.template == _UNKNOWN_NAME:
                raise
            _check_types(step)


def _check_types(step: Written) -> None:
    checked(_Step, step)
    question = QuestionDraft(step)
    needed = FIRST[question.sort].keys() - {"letters"} if question.sort in TOOLS else set()
    for key in needed - question.board.keys():
        raise BadInput("“{key}” is missing.", key=key)
