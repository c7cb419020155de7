"""A lesson: a question, a guess, an experiment, talk, and three exit questions."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.models import Model, checked
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.pictures import Picture

_TEXTS = Path(__file__).with_name("texts")
_QUESTION = ("say", "recorded", "picture", "options", "right", "because", "ideas")

Rule = Literal["short", "rider", "long", "safe"]

_THINKING_ORDER = (0, 1, 9, 10, 11, 12, 2)


class Cell(Model):
    """A step of the experiment in plain Python. Only the notebooks have it."""

    say: str = ""
    code: str
    solved: str = ""
    """For the teacher's copy, if the pupil has to change the code until it gives a tick."""


class Part(Model):
    """Its texts may have blanks, which `figures` fills."""

    name: str
    kind: Literal[
        "look", "ask", "guess", "tally", "puzzle", "do", "code", "answer", "pairs", "talk", "exit"
    ]
    """A `guess` keeps its answer back. The `answer` asks it again after the experiment."""
    minutes: int
    say: str = ""
    recorded: str = ""
    """The words that a report has always had for it, if `say` has been reworded."""
    teach: str = ""
    """What the teacher says, asks or watches for."""
    picture: Picture = Picture()
    claims: tuple[str, ...] = ()
    """What Purple and Orange say."""
    options: tuple[str, ...] = ()
    right: str = ""
    because: str = ""
    ideas: dict[str, Idea] = {}  # noqa: RUF012  (pydantic copies it)
    replies: dict[str, str] = {}  # noqa: RUF012
    """What the teacher says to a wrong option."""
    teaches: tuple[Rule, ...] = ()
    prompts: tuple[str, ...] = ()
    """What a pair does next."""
    counters: tuple[str, ...] = ()
    """What a pair cuts out."""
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
        own = [
            self.say,
            self.recorded,
            self.teach,
            *self.claims,
            *self.options,
            self.because,
            *self.notes,
        ]
        return [*own, *self.replies.values(), *self.prompts, *(cell.say for cell in self.cell)]


class Lesson(Model):
    number: int
    file: str
    title: str
    icon: str
    age: int
    level: Literal[1, 2, 3]
    skill: Skill
    question: str
    aim: str = ""
    need: str = ""
    course: Literal["think", "chance"] = "chance"
    edition: int = 1
    """A rebuilt lesson keeps its number. Its questions get new names, since answers name them."""
    starters: tuple[str, ...] = ()
    """How a child may begin to give a reason."""
    easier: str = ""
    harder: str = ""
    parts: tuple[Part, ...]

    def first(self, kind: str) -> Part | None:
        return next((part for part in self.parts if part.kind == kind), None)

    @property
    def guess(self) -> Part | None:
        return self.first("guess")

    @property
    def steps(self) -> list[range]:
        """The parts as a class takes them, by their places. The exit questions are one step."""
        first_exit = len(self.parts) - len(self.exits)
        alone = [range(place, place + 1) for place in range(first_exit)]
        return alone + [range(first_exit, len(self.parts))] * bool(self.exits)

    @property
    def exits(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "exit"]

    @property
    def needs_code(self) -> bool:
        return any(part.kind == "code" for part in self.parts)

    @property
    def suits_a_projector(self) -> bool:
        return self.course == "think" or any(part.kind == "tally" for part in self.parts)

    @property
    def texts(self) -> list[str]:
        own = [self.title, self.question, self.aim, self.need]
        own += [*self.starters, self.easier, self.harder]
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
    """In teaching order."""
    found = {lesson.number: lesson for lesson in map(_read, _TEXTS.glob("*.toml"))}
    return {number: found[number] for number in (*_THINKING_ORDER, *sorted(found))}


@cache
def earlier_editions() -> list[Lesson]:
    return list(map(_read, sorted(_TEXTS.glob("earlier/*.toml"))))


def lesson_numbered(number: object, part: str = "", edition: int | None = None) -> Lesson:
    """Today's, unless only an earlier edition has that part or is that edition."""
    found = [
        one for one in (*lessons().values(), *earlier_editions()) if str(one.number) == str(number)
    ]
    if not found:
        raise BadInput(
            "There is no lesson “{number}”. They go from 1 to {last}.",
            number=excerpt(number),
            last=max(lessons()),
        )
    wanted = (one for one in found if one.edition == edition or part in (p.name for p in one.parts))
    return next(wanted, found[0])


def rules_shown_by(lesson: Lesson) -> set[Rule]:
    """In it, and in all that come before it."""
    numbers = list(lessons())
    so_far = (lessons()[number] for number in numbers[: numbers.index(lesson.number) + 1])
    return {rule for one in so_far for part in one.parts for rule in part.teaches}


def _read(file: Path) -> Lesson:
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    written = data.pop("part")
    guess: dict[str, Any] = next((part for part in written if part["kind"] == "guess"), {})
    borrowed = {"answer": _QUESTION, "tally": ("picture",), "puzzle": ("picture",)}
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
