"""The chapters: our own, and then those that a teacher has put in the data folder."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from mototeach.core.errors import BadInput, MotoTeachError, excerpt
from mototeach.core.models import Model, checked
from mototeach.files.limits import read_bytes
from mototeach.files.text import decode
from mototeach.learn.aims import Skill
from mototeach.learn.tutorial.steps import CardStep, RaceStep, Text

VERSION = 1
MAX_BYTES = 50_000
MAX_STEPS = 12
MAX_OWN_CHAPTERS = 20
OWN_FOLDER = "tutorial"

_BUILT_IN = Path(__file__).with_name("chapters")
_CURLY_QUOTES = str.maketrans("“”„\u00a0", '""" ')


class _File(Model):
    version: Literal[1] = 1
    title: Annotated[Text, Field(max_length=40)]
    picture: Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,30}$")] = "book"
    skill: Skill = Skill.OBSERVATION
    step: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MAX_STEPS)]


@dataclass(frozen=True, eq=False)
class Chapter:
    name: str
    title: str
    picture: str
    skill: Skill
    steps: tuple[RaceStep | CardStep, ...]
    is_own: bool

    @property
    def places(self) -> list["Place"]:
        return [Place(self, number) for number in range(len(self.steps))]


class Place(NamedTuple):
    chapter: Chapter
    number: int

    @property
    def step(self) -> RaceStep | CardStep:
        return self.chapter.steps[self.number]

    @property
    def id(self) -> str:
        return f"{self.chapter.name}.{self.step.name or self.number + 1}"


class Book(NamedTuple):
    chapters: tuple[Chapter, ...]
    faults: tuple[MotoTeachError, ...] = ()
    """Why a teacher's file was left out."""

    @property
    def places(self) -> list[Place]:
        return [place for chapter in self.chapters for place in chapter.places]

    def find(self, step_id: str) -> Place | None:
        return next((place for place in self.places if place.id == step_id), None)


@cache
def built_in() -> tuple[Chapter, ...]:
    files = sorted(_BUILT_IN.glob("*.toml"))
    return tuple(parse_chapter(f.read_bytes(), f.stem.partition("-")[2], False) for f in files)


def book_in(data_folder: Path) -> Book:
    chapters, faults = list(built_in()), list[MotoTeachError]()
    # Notepad adds ".txt" to a name, and hides it.
    files = sorted((data_folder / OWN_FOLDER).glob("[!.~]*.[tT][oOxX]*"))
    for number, file in enumerate(files):
        try:
            if number >= MAX_OWN_CHAPTERS:
                raise BadInput("The limit is {limit} chapters.", limit=MAX_OWN_CHAPTERS)
            name = "own-" + file.name.lower()
            chapters.append(parse_chapter(read_bytes(file, MAX_BYTES), name, True))
        except MotoTeachError as error:
            faults.append(BadInput("“{file}” is left out. {why}", file=file.name, why=error))
    return Book(tuple(chapters), tuple(faults))


@lru_cache(maxsize=64)
def parse_chapter(data: bytes, name: str, is_own: bool) -> Chapter:
    raw = _toml("\n".join(decode(data).splitlines()))
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    file = checked(_File, raw)
    steps: list[RaceStep | CardStep] = []
    for number, step in enumerate(file.step, start=1):
        try:
            steps.append(checked(CardStep, step) if "hand" in step else checked(RaceStep, step))
            if steps[-1].name and steps[-1].name in [other.name for other in steps[:-1]]:
                raise BadInput("“{key}” is given twice.", key=excerpt(steps[-1].name))
        except MotoTeachError as error:
            raise BadInput("Step {number}: {why}", number=number, why=error) from None
    return Chapter(name, file.title, file.picture, file.skill, tuple(steps), is_own)


def _toml(text: str) -> dict[str, Any]:
    # A word processor curls the quotes. They are straightened only if the text makes no sense.
    for attempt in (text, text.translate(_CURLY_QUOTES)):
        try:
            return tomllib.loads(attempt)
        except tomllib.TOMLDecodeError as error:
            line = re.search(r"line (\d+)", str(error))
        except (RecursionError, ValueError):
            raise BadInput("This file is nested too deeply, or holds too long a number.") from None
    raise BadInput(
        "Line {line} cannot be read. Each line is a name, = and a value, with text in quotes.",
        line=line[1] if line else text.count("\n") + 1,
    )
