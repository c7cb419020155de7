"""What a class's backup holds, and how things in it name each other."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from mototeach.classroom.marks import MAX_ANSWERS
from mototeach.classroom.register import MAX_PUPILS, Animal, Link, Name, Sending, Work
from mototeach.core.models import Integer, Model
from mototeach.learn.boards import MAX_BOARDS, Board
from mototeach.learn.lessons import sitting
from mototeach.learn.lessons.reading import MAX_BYTES
from mototeach.store.drafts import Kind
from mototeach.store.records import MAX_ENTRIES, Entry

FORMAT = "mototeach-class"
VERSION = 3
MAX_BACKUP_BYTES = 500_000_000
"""More than a full class takes in a year, if every pupil does a hundred puzzles a day."""

_NAMING = ("game", "practice", "sitting", "in_lesson", "draft")
_Text = Annotated[str, Field(max_length=100_000)]


class Made(Model):
    id: str = ""
    kind: Kind
    text: _Text


class SavedGame(Model):
    id: str
    is_over: StrictBool
    game: str
    setup: dict[str, Any]
    log: Annotated[list[Entry], Field(max_length=MAX_ENTRIES)]


class SavedLesson(Model):
    id: str
    setup: sitting.Setup
    log: Annotated[list[sitting.Note], Field(max_length=MAX_ENTRIES)]


class SavedPupil(Model):
    """Here and below, the items of a long list are checked one by one, as they are stored."""

    animal: Animal
    name: Name = ""
    level: Literal[1, 2, 3] = 1
    sending: Integer = 0
    work: dict[int, Work] = Field({})
    games: list[str] = Field(default=[])
    lessons: list[SavedLesson] = Field(default=[])
    made: list[Made] = Field(default=[])
    boards: Annotated[list[Board], Field(max_length=MAX_BOARDS)] = Field(default=[])
    progress: Annotated[list[Any], Field(max_length=MAX_ENTRIES)] = Field(default=[])
    answers: Annotated[list[Any], Field(max_length=MAX_ANSWERS)] = Field(default=[])


class Backup(Model):
    format: Literal["mototeach-class"] = "mototeach-class"
    version: Literal[1, 2, 3] = 1
    name: Name
    sendings: list[Sending] = Field(default=[])
    sets: list[Annotated[str, Field(max_length=MAX_BYTES)]] = Field(default=[])
    """The text of each set of questions that was sent or answered."""
    tracks: list[_Text] = Field(default=[])
    decks: list[_Text] = Field(default=[])
    games: list[Any] = Field(default=[])
    pupils: Annotated[list[Any], Field(max_length=MAX_PUPILS)]


class Renaming(defaultdict[str, str]):
    """An id is a link's only lock. So a backup holds none, and a restored class shares none."""

    def __init__(self, fresh: Callable[[], str]) -> None:
        super().__init__(fresh)
        self.links: list[Link] = []
        """All that it has seen."""

    def link(self, link: Link) -> Link:
        self.links.append(link)
        named = ((key, link[key].partition(".")) for key in _NAMING if link.get(key))
        return link | {key: self[old] + dot + rest for key, (old, dot, rest) in named}

    def work(self, work: Work) -> Work:
        return work.replace(place=self.link(work.place), home=self.link(work.home))

    def note(self, note: sitting.Note) -> sitting.Note:
        if isinstance(note.value, int):
            return note
        return note.model_copy(update={"value": self.link(note.value)})
