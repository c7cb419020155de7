"""A lesson: a question, a guess, an experiment, talk, and three exit questions."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.models import Model, checked
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.pictures import Picture

_TEXTS = Path(__file__).with_name("texts")
_QUESTION = ("say", "picture", "options", "right", "because", "ideas")


class Cell(Model):
    """A step of the experiment in plain Python. Only the notebooks have it."""

    say: str = ""
    code: str
    solved: str = ""
    """For the teacher's copy, if the pupil has to change the code until it gives a tick."""


class Part(Model):
    """Its texts may have blanks, which `figures` fills."""

    name: str
    kind: Literal["look", "ask", "guess", "tally", "do", "code", "answer", "talk", "exit"]
    """A `guess` keeps its answer back. The `answer` asks it again after the experiment."""
    minutes: int
    say: str = ""
    teach: str = ""
    """What the teacher says, asks or watches for."""
    picture: Picture = Picture()
    claims: tuple[str, ...] = ()
    """What Purple and Orange say."""
    options: tuple[str, ...] = ()
    right: str = ""
    because: str = ""
    ideas: dict[str, Idea] = {}  # noqa: RUF012  (pydantic copies it)
    count: Literal["faces", "higher", "safe", "stuck"] = "faces"
    rolls: int = 12
    link: dict[str, str] = {}  # noqa: RUF012
    """The activity of a `do`."""
    notes: tuple[str, ...] = ()
    """The columns in which a worksheet has the results of a `do` written down."""
    code: tuple[str, ...] = ()
    """A notebook's cells. Only the teacher's copy has them, unless this part is `code`."""
    prints: str = ""
    """The value of the last of those cells."""
    cell: tuple[Cell, ...] = ()

    @property
    def right_option(self) -> int:
        return self.options.index(self.right)

    @property
    def texts(self) -> list[str]:
        own = [self.say, self.teach, *self.claims, *self.options, self.because, *self.notes]
        return own + [cell.say for cell in self.cell]


class Lesson(Model):
    number: int
    file: str
    title: str
    icon: str
    age: int
    level: Literal[1, 2, 3]
    skill: Skill
    question: str
    aim: str
    need: str
    parts: tuple[Part, ...]

    @property
    def guess(self) -> Part:
        return next(part for part in self.parts if part.kind == "guess")

    @property
    def exits(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "exit"]

    @property
    def needs_code(self) -> bool:
        return any(part.kind == "code" for part in self.parts)

    @property
    def suits_a_projector(self) -> bool:
        return any(part.kind == "tally" for part in self.parts)

    @property
    def texts(self) -> list[str]:
        own = [self.title, self.question, self.aim, self.need]
        return own + [text for part in self.parts for text in part.texts]

    def part(self, name: str) -> Part:
        for part in self.parts:
            if part.name == name:
                return part
        raise BadInput(
            "“{key}” cannot be {value}. Choose from {choices}.",
            key="part",
            value=excerpt(repr(name)),
            choices=", ".join(part.name for part in self.parts),
        )


@cache
def lessons() -> dict[int, Lesson]:
    found = map(_read, sorted(_TEXTS.glob("*.toml")))
    return {lesson.number: lesson for lesson in found}


def lesson_numbered(number: object) -> Lesson:
    for lesson in lessons().values():
        if str(lesson.number) == str(number):
            return lesson
    raise BadInput(
        "There is no lesson “{number}”. They go from 1 to {last}.",
        number=excerpt(number),
        last=len(lessons()),
    )


def _read(file: Path) -> Lesson:
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    written = data.pop("part")
    guess = next(part for part in written if part["kind"] == "guess")
    borrowed = {"answer": _QUESTION, "tally": ("picture",)}
    parts = [
        {key: guess[key] for key in borrowed.get(part["kind"], ()) if key in guess} | part
        for part in written
    ]
    for part in parts:
        if "track" in part.get("link", {}):
            part["picture"] = {"track": part["link"]["track"]}
    return checked(
        Lesson, {**data, "number": file.stem.partition("-")[0], "file": file.stem, "parts": parts}
    )
