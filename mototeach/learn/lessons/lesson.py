"""A row of steps: one of our lessons, a chapter of the tutorial, or a teacher's own set."""

from typing import Annotated, Literal

from pydantic import Field

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.models import Model
from mototeach.learn.aims import Skill
from mototeach.learn.lessons.part import Part, Text
from mototeach.store.drafts import shared_id

MAX_STEPS = 40
LONGEST_TITLE = 40


class Lesson(Model):
    number: int = 0
    file: str = ""
    text: str = ""
    """A teacher's own keeps its whole file, since that is what names it."""
    title: Annotated[Text, Field(max_length=LONGEST_TITLE)]
    icon: Annotated[str, Field(alias="picture", pattern=r"^[a-z0-9_-]{1,30}$")] = "book"
    age: int = 7
    level: Literal[1, 2, 3] = 1
    skill: Skill = Skill.OBSERVATION
    question: Text = ""
    aim: Annotated[str, Field(max_length=600)] = ""
    need: str = ""
    course: Literal["think", "chance"] = "chance"
    edition: int = 1
    """A rebuilt lesson keeps its number. Its questions get new names, since answers name them."""
    starters: tuple[str, ...] = ()
    """How a child may begin to give a reason."""
    moral: str = ""
    """The answer to its question."""
    easier: str = ""
    harder: str = ""
    parts: tuple[Part, ...]

    @property
    def is_own(self) -> bool:
        return bool(self.text)

    @property
    def link(self) -> dict[str, str]:
        """A set that is edited gets another, so an answer always means what it meant."""
        return {"set": shared_id(self.text)} if self.is_own else {"number": str(self.number)}

    @property
    def marked(self) -> list[Part]:
        """The questions that its last page goes over."""
        asked = [part for part in self.parts if part.options or part.kind in ("puzzle", "game")]
        return [part for part in asked if part.kind != "guess"] if self.is_own else self.exits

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
        return self.is_own or self.course == "think" or self.first("tally") is not None

    @property
    def texts(self) -> list[str]:
        own = [self.title, self.question, self.aim, self.need]
        own += [*self.starters, self.moral, self.easier, self.harder]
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
