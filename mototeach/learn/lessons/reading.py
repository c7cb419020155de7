"""Reads the one form of file that lessons, chapters and a teacher's own sets have."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field

from mototeach.core.errors import BadInput, MotoTeachError, excerpt
from mototeach.core.models import Integer, Model, checked, too_many
from mototeach.files.limits import check_size
from mototeach.files.text import decode
from mototeach.files.toml_text import parse_toml
from mototeach.learn.lessons.game_steps import CardStep, RaceStep, Step
from mototeach.learn.lessons.keys import WrongKey, keyed
from mototeach.learn.lessons.lesson import MAX_STEPS, Lesson
from mototeach.learn.lessons.own_words import as_typed, check_letters, check_options
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.puzzles.kinds import LOGIC_KINDS, make
from mototeach.learn.puzzles.puzzle import HARDNESS, LETTERS, SEEDS, Key, Kind
from mototeach.mille.positions import Position
from mototeach.moto.track import BUILT_IN

VERSION = 2
MAX_BYTES = 50_000

Written = dict[str, Any]
"""A step or a whole file, as it was written."""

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
_OF_A_GAME = (
    RaceStep.model_fields.keys() | CardStep.model_fields.keys()
) - Part.model_fields.keys()
_OWN_FILE_KEYS = {"version", "title", "picture", "skill", "question", "aim", "step"}
_OWN_KEYS = {
    *(
        "name",
        "say",
        "then",
        "wrong",
        "skill",
        "teach",
        "minutes",
        "ask",
        "options",
        "right",
        "kind",
    ),
    *("track", "at", "die", "tokens", "others", "letters", "puzzle", "experiment", "card"),
    "bonus_taken",
    *_OF_CARDS,
    *_OF_A_GAME,
}
_NOT_BORROWED = ("name", "kind", "minutes", "teach", "replies")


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
    return bool(re.search(rb"\[\[\s*step\s*]]", data.replace(b"\0", b"").lower()))


def text_in(data: bytes) -> str:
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
    """`about` is what the file itself does not say. A teacher's own has its `text` there."""
    written, is_own = written_in(source), "text" in about
    if isinstance(written.get("version"), int) and written["version"] > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    _refuse_unknown(written, _OWN_FILE_KEYS if is_own else written.keys())
    head = checked(_Head, {key: written.pop(key) for key in _Head.model_fields if key in written})
    parts: list[Part] = []
    for number, step in enumerate(head.step, start=1):
        try:
            if "name" in step and step["name"] in (
                other.get("name") for other in head.step[: number - 1]
            ):
                raise BadInput("“{key}” is given twice.", key=excerpt(step["name"]))
            part = part_from(
                head.step, number, is_own=is_own, version=head.version, is_stored=is_stored
            )
            parts.append(part)
        except MotoTeachError as error:
            line = _line_of(source, number, "right" if isinstance(error, WrongKey) else "")
            raise BadInput(
                "Line {line}. Step {number}: {why}", line=line, number=number, why=error
            ) from None
    lesson = checked(Lesson, {**written, **about, "parts": parts})
    if is_own and not is_stored:
        check_letters(lesson)
    return as_typed(lesson) if is_own else lesson


def part_from(
    steps: list[Written],
    number: int,
    *,
    is_own: bool,
    version: int = VERSION,
    is_stored: bool = False,
) -> Part:
    step = dict(steps[number - 1])
    if is_own:
        _refuse_unknown(step, _OWN_KEYS)
        _check_order(steps, number)
    step = _with_the_guess(step, steps[: number - 1]) | {"is_own": is_own}
    step["name"], written = step.get("name") or number, step.pop("right", None)
    part = _on_a_screen(step) if _is_played(step) else _beside_a_picture(step)
    has_position = part.picture.at or part.picture.cards or isinstance(part, Step)
    # Version 1 had no way to say what a question asks.
    is_released = version == 1 and isinstance(part, Step)
    if is_own and has_position and written is not None and not (part.ask or is_released):
        raise WrongKey("Say with “ask” what this asks, so that “right” can be checked.")
    if isinstance(part, Step) and part.options and written is None and not part.ask:
        raise BadInput("“{key}” is missing.", key="ask")
    part = keyed(as_typed(part) if is_own else part, written)
    if is_own and not (part.say or part.ask or part.picture.puzzle or part.link):
        raise BadInput("“{key}” is missing.", key="say")
    if (
        is_own
        and (len(part.options) == 1 or len(set(part.options)) < len(part.options))
        and not is_released
    ):
        raise BadInput("A question needs two or more options, each of them different.")
    if is_own and not (is_stored or is_released):
        check_letters(part)
        check_options(part, written)
    if "kind" in step and is_own and not part.options:
        raise BadInput("“{key}” is missing.", key="options")
    if "kind" in step or isinstance(part, Step):
        return part
    kind = (
        "puzzle"
        if part.picture.puzzle
        else "ask"
        if part.options
        else "do"
        if part.link
        else "look"
    )
    return part.model_copy(update={"kind": kind})


def _check_order(steps: list[Written], number: int) -> None:
    *before, kind = (checked(_OwnKind, {"kind": step.get("kind")}).kind for step in steps[:number])
    if "exit" in before and kind != "exit":
        raise BadInput("Exit questions come last.")
    if kind in ("guess", "answer") and (
        kind in before or (kind == "answer") != ("guess" in before)
    ):
        raise BadInput("There is one “guess” at most, and one “answer” after it.")


def _with_the_guess(step: Written, before: list[Written]) -> Written:
    """The steps that follow up a guess need not repeat it."""
    guess = next((other for other in before if other.get("kind") == "guess"), {})
    if step.get("kind") == "answer":
        return {key: value for key, value in guess.items() if key not in _NOT_BORROWED} | step
    of_picture = {*_OF_PICTURE, "track"}
    if step.get("kind") in ("tally", "puzzle") and of_picture.isdisjoint(step):
        return {key: value for key, value in guess.items() if key in of_picture} | step
    return step


def _is_played(step: Written) -> bool:
    """A chapter's step has a game, and anything else a picture."""
    if "kind" in step or step.keys() & {"at", "puzzle", "experiment"}:
        return False
    if "hand" in step and "ask" in step:
        return bool(step.keys() & (_OF_A_GAME - _OF_CARDS))
    return bool(step.keys() & _OF_A_GAME)


def _on_a_screen(step: Written) -> Step:
    part = checked(CardStep, step) if "hand" in step else checked(RaceStep, step)
    return part.model_copy(update={"picture": part.still()}) if part.ask or part.is_own else part


def _beside_a_picture(step: Written) -> Part:
    step = dict(step)
    drawn = {key: step.pop(key) for key in _OF_PICTURE & step.keys()}
    if "hand" in step:
        drawn["cards"] = {"game": "mille"} | {key: step.pop(key) for key in _OF_CARDS & step.keys()}
    if "track" in drawn and ("at" in drawn or drawn["track"] not in BUILT_IN):
        drawn["road"] = drawn.pop("track")
    if isinstance(cells := drawn.get("letters"), list):
        drawn["letters"] = dict(zip(LETTERS, cells, strict=False))
    if len(cells if isinstance(cells, list | dict) else ()) > len(LETTERS):
        raise too_many("letters", len(LETTERS))
    if "experiment" in step:
        step["link"] = {"activity": "lab", "experiment": str(step.pop("experiment")).lower()}
    if isinstance(drawn.get("puzzle"), dict) and "seed" in drawn["puzzle"]:
        key = checked(_Seeded, drawn.pop("puzzle"))
        if key.kind in LOGIC_KINDS:
            drawn["puzzle"] = make(Key(key.kind, key.hardness, key.seed))
        else:
            step["link"] = {"activity": "puzzles", **{name: str(value) for name, value in key}}
    if "track" in step.get("link", {}):
        drawn["track"] = step["link"]["track"]
    (picture := checked(Picture, drawn)).check()
    return checked(Part, {**step, "picture": picture})


def _refuse_unknown(written: Mapping[str, object], known: Any) -> None:
    for key in written:
        if key not in known:
            raise BadInput("“{key}” is not a known name. Check its spelling.", key=excerpt(key))


def written_in(text: str) -> Written:
    """The names and values in a file's text, which need not make a set yet."""
    return _tidied(parse_toml(text, _TEXT_KEYS), "file")


def _tidied(table: Written, name: str) -> Written:
    """The table of that name, with its keys and its fixed choices in lower case."""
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


def _line_of(text: str, step: int, key: str) -> int:
    """Of that key in the step, or else of the step's first."""
    lines = text.split("\n")
    starts = [at for at, line in enumerate(lines) if _STEP_LINE.match(line)]
    if step > len(starts):
        return 1
    own = range(starts[step - 1], [*starts, len(lines)][step])
    is_key = re.compile(rf"\s*{key}\s*=", re.IGNORECASE).match
    return 1 + next((at for at in own if key and is_key(lines[at])), own[0])
