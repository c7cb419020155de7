"""Reads the TOML files of lessons, tutorial chapters and a teacher's own sets."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field

from mototeach.core.errors import BadInput, MotoTeachError, excerpt
from mototeach.core.models import Integer, Model, checked, too_many
from mototeach.files.limits import check_size
from mototeach.files.text import decode
from mototeach.files.toml_text import parse_toml
from mototeach.learn.lessons.game_steps import CardStep, GameStep, RaceStep
from mototeach.learn.lessons.keys import WrongKey, keyed
from mototeach.learn.lessons.lesson import MAX_STEPS, Lesson
from mototeach.learn.lessons.own_words import as_typed, check_letters, check_options
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.lessons.steps import ChoiceStep, QuestionStep, Step, class_of
from mototeach.learn.puzzles.kinds import LOGIC_KINDS, make
from mototeach.learn.puzzles.puzzle import HARDNESS, LETTERS, SEEDS, Key, Kind
from mototeach.mille.positions import Position
from mototeach.moto.track import BUILT_IN

VERSION = 2
MAX_BYTES = 50_000

Written = dict[str, Any]
"""The TOML table of a step or of a whole file, before it is checked."""

_TEXT_KEYS = ("title", "question", "aim", "say", "then", "wrong", "teach", "options", "right")
_TABLES_IN = {"file": ("step",), "step": ("puzzle",), "puzzle": ("riders", "clues")}
_NUMBER_KEYS = ("version", "level")
_CHOICES_IN = {
    "file": ("skill",),
    "step": ("skill", "kind", "ask", "experiment", "press", "face", "open", "question"),
    "puzzle": ("kind",),
}
_STEP_LINE = re.compile(r"\s*\[\[\s*step\s*]]", re.IGNORECASE)
_OF_CARDS = Position.model_fields.keys()
_OF_PICTURE = Picture.model_fields.keys() - {"road", "cards"}
_OF_A_GAME = {*RaceStep.model_fields, *CardStep.model_fields} - QuestionStep.model_fields.keys()
_OWN_FILE_KEYS = {"version", "title", "picture", "skill", "question", "aim", "step"}
_OWN_STEP_KEYS = {
    *("name", "kind", "say", "then", "wrong", "skill", "teach", "minutes"),
    *("ask", "options", "right", "puzzle", "experiment", "card"),
    *("track", "at", "die", "tokens", "bonus_taken", "others", "letters"),
    *_OF_CARDS,
    *_OF_A_GAME,
}
_NOT_BORROWED = ("name", "kind", "minutes", "intro", "teach", "replies")


class _Head(Model):
    version: Literal[1, 2] = 1
    step: Annotated[list[Written], Field(min_length=1, max_length=MAX_STEPS)]


class _OwnKind(Model):
    kind: Literal["guess", "answer", "exit"] | None


class _Seeded(Model):
    kind: Kind
    hardness: Annotated[Integer, Field(ge=0, le=HARDNESS[-1])] = 0
    seed: Annotated[Integer, Field(ge=0, le=SEEDS[-1])]


def looks_like_steps(data: bytes) -> bool:
    """Says whether a file has a `[[step]]` line, in UTF-8 or UTF-16."""
    return bool(re.search(rb"\[\[\s*step\s*]]", data.replace(b"\0", b"").lower()))


def text_in(data: bytes) -> str:
    """Decodes a set's file, within its size limit, and makes its line endings alike."""
    check_size(len(data), MAX_BYTES)
    return "\n".join(re.split("\r\n?|\n", decode(data).removeprefix("\ufeff")))


@lru_cache(maxsize=64)
def read_own(text: str, file: str = "", *, is_stored: bool = False) -> Lesson:
    """Reads a teacher's own set or chapter.

    One that `is_stored` may be in use already, so it is not refused for how its words look.
    """
    check_size(len(text), MAX_BYTES)
    return read(text, is_stored=is_stored, file=file, text=text)


def read(source: str, /, *, is_stored: bool = False, **about: object) -> Lesson:
    """Reads a file's text into a lesson. An error in a step names its line.

    `about` is what the file itself does not say. A teacher's own has its `text` there.
    """
    written, is_own = written_in(source), "text" in about
    if isinstance(written.get("version"), int) and written["version"] > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    if is_own:
        _refuse_unknown(written, _OWN_FILE_KEYS)
    head = checked(_Head, {key: written.pop(key) for key in _Head.model_fields if key in written})
    read_next = partial(read_step, is_own=is_own, version=head.version, is_stored=is_stored)
    steps: list[Step] = []
    for number in range(1, len(head.step) + 1):
        try:
            _check_name(head.step[:number])
            steps.append(read_next(head.step, number))
        except MotoTeachError as error:
            line = _line_of(source, number, "right" if isinstance(error, WrongKey) else "")
            raise BadInput(
                "Line {line}. Step {number}: {why}", line=line, number=number, why=error
            ) from None
    lesson = checked(Lesson, {**written, **about, "steps": steps})
    if is_own and not is_stored:
        check_letters(lesson)
    return as_typed(lesson) if is_own else lesson


def read_step(
    tables: list[Written],
    number: int,
    *,
    is_own: bool,
    version: int = VERSION,
    is_stored: bool = False,
) -> Step:
    """Reads the step with that number, counted from 1, and works out or checks its key."""
    table = dict(tables[number - 1])
    if is_own:
        _refuse_unknown(table, _OWN_STEP_KEYS)
        _check_order(tables[:number])
    table = _with_the_guess(table, tables[: number - 1]) | {"is_own": is_own}
    table["name"], right = table.get("name") or number, table.pop("right", None)
    step = _on_a_screen(table) if _is_played(table) else _beside_a_picture(table)
    is_played, has_ask = isinstance(step, GameStep), "ask" in table
    # Version 1 had no way to say what a question asks, and no rules for its options.
    is_lenient = version == 1 and is_played
    has_position = step.picture.at or step.picture.cards or is_played
    if is_own and has_position and right is not None and not (has_ask or is_lenient):
        raise WrongKey("Say with “ask” what this asks, so that “right” can be checked.")
    if isinstance(step, GameStep) and step.options and right is None and not has_ask:
        raise BadInput("“{key}” is missing.", key="ask")
    if not is_own:
        return keyed(step, right)
    step = keyed(as_typed(step), right)
    if not (step.say or table.keys() & {"ask", "puzzle", "experiment"}):
        raise BadInput("“{key}” is missing.", key="say")
    options = step.options if isinstance(step, QuestionStep) else ()
    if (len(options) == 1 or len(set(options)) < len(options)) and not is_lenient:
        raise BadInput("A question needs two or more options, each of them different.")
    if not (is_stored or is_lenient):
        check_letters(step)
        if isinstance(step, QuestionStep):
            check_options(step, right)
    if isinstance(step, ChoiceStep) and not options:
        raise BadInput("“{key}” is missing.", key="options")
    return step


def _check_name(so_far: list[Written]) -> None:
    *before, name = (table.get("name") for table in so_far)
    if name is not None and name in before:
        raise BadInput("“{key}” is given twice.", key=excerpt(name))


def _check_order(so_far: list[Written]) -> None:
    *before, kind = (checked(_OwnKind, {"kind": table.get("kind")}).kind for table in so_far)
    if "exit" in before and kind != "exit":
        raise BadInput("Exit questions come last.")
    if kind in ("guess", "answer") and (
        kind in before or (kind == "answer") != ("guess" in before)
    ):
        raise BadInput("There is one “guess” at most, and one “answer” after it.")


def _with_the_guess(table: Written, before: list[Written]) -> Written:
    """Fills in a step that follows up a guess, so that a file need not repeat the guess."""
    guess = next((other for other in before if other.get("kind") == "guess"), {})
    if table.get("kind") == "answer":
        return {key: value for key, value in guess.items() if key not in _NOT_BORROWED} | table
    of_picture = {*_OF_PICTURE, "track"}
    if table.get("kind") in ("tally", "puzzle") and of_picture.isdisjoint(table):
        return {key: value for key, value in guess.items() if key in of_picture} | table
    return table


def _is_played(table: Written) -> bool:
    """Says whether the step is done on a game's own screen, and not beside a picture."""
    if "kind" in table or table.keys() & {"at", "puzzle", "experiment"}:
        return False
    if "hand" in table and "ask" in table:
        return bool(table.keys() & (_OF_A_GAME - _OF_CARDS))
    return bool(table.keys() & _OF_A_GAME)


def _on_a_screen(table: Written) -> GameStep:
    step = checked(CardStep, table) if "hand" in table else checked(RaceStep, table)
    return step.model_copy(update={"picture": step.still()}) if step.ask or step.is_own else step


def _beside_a_picture(table: Written) -> Step:
    """Gathers the keys that describe a picture, and makes the step of the rest."""
    table = dict(table)
    drawn = {key: table.pop(key) for key in _OF_PICTURE & table.keys()}
    if "hand" in table:
        cards = {key: table.pop(key) for key in _OF_CARDS & table.keys()}
        drawn["cards"] = {"game": "mille"} | cards
    if "track" in drawn and ("at" in drawn or drawn["track"] not in BUILT_IN):
        drawn["road"] = drawn.pop("track")
    if isinstance(cells := drawn.get("letters"), list):
        drawn["letters"] = dict(zip(LETTERS, cells, strict=False))
    if len(cells if isinstance(cells, list | dict) else ()) > len(LETTERS):
        raise too_many("letters", len(LETTERS))
    if "experiment" in table:
        table["link"] = {"activity": "lab", "experiment": str(table.pop("experiment")).lower()}
    if isinstance(drawn.get("puzzle"), dict) and "seed" in drawn["puzzle"]:
        key = Key(**dict(checked(_Seeded, drawn.pop("puzzle"))))
        if key.kind in LOGIC_KINDS:
            drawn["puzzle"] = make(key)
        else:
            table["link"] = key.link
    if "track" in table.get("link", {}):
        drawn["track"] = table["link"]["track"]
    (picture := checked(Picture, drawn)).check()
    if table.get("options") == []:  # The editor writes this for a vote with no answers yet.
        del table["options"]
    return checked(class_of(table, picture), {**table, "picture": picture})


def _refuse_unknown(written: Mapping[str, object], known: set[str]) -> None:
    for key in written:
        if key not in known:
            raise BadInput("“{key}” is not a known name. Check its spelling.", key=excerpt(key))


def written_in(text: str) -> Written:
    """Parses a file's text into names and values, which need not make a set yet."""
    return _tidied(parse_toml(text, _TEXT_KEYS), "file")


def _tidied(table: Written, name: str) -> Written:
    """Gives the table of that name, with its keys and its fixed choices in lower case."""
    tidy: Written = {}
    for typed, value in table.items():
        if (key := typed.strip().lower()) in tidy:
            raise BadInput("“{key}” is given twice.", key=excerpt(key))
        match value:
            case dict() if key in _TABLES_IN.get(name, ()):
                tidy[key] = _tidied(value, key)
            case list() if key in _TABLES_IN.get(name, ()):
                tidy[key] = [_tidied(one, key) if isinstance(one, dict) else one for one in value]
            case str() if key in _CHOICES_IN.get(name, ()):
                tidy[key] = value.strip().lower()
            case str() if key in _NUMBER_KEYS and re.fullmatch(r"\s*\d\s*", value):
                tidy[key] = int(value)
            case _:
                tidy[key] = value
    return tidy


def _line_of(text: str, number: int, key: str) -> int:
    """Finds the line of that key in the numbered step, or else the step's first line."""
    lines = text.split("\n")
    starts = [at for at, line in enumerate(lines) if _STEP_LINE.match(line)]
    if number > len(starts):
        return 1
    own = range(starts[number - 1], [*starts, len(lines)][number])
    is_key = re.compile(rf"\s*{key}\s*=", re.IGNORECASE).match
    return 1 + next((at for at in own if key and is_key(lines[at])), own[0])
