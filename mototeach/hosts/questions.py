"""Makes a teacher's own set of questions in a notebook."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import tomlkit

from mototeach.core.containers import as_dict, plain
from mototeach.core.errors import BadInput, excerpt
from mototeach.core.host import host
from mototeach.core.models import checked
from mototeach.files.limits import FilePath, read_bytes
from mototeach.games.library import library_in
from mototeach.games.position import Position, as_data
from mototeach.hosts import showing
from mototeach.hosts.notebook import activity
from mototeach.learn.lessons.courses import shared_link
from mototeach.learn.lessons.from_games import about_a_race
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.reading import MAX_BYTES, VERSION, Written, read_own, text_in
from mototeach.learn.puzzles.kinds import LOGIC_KINDS
from mototeach.learn.puzzles.solving import puzzle_from
from mototeach.moto import positions
from mototeach.store.records import write_file


class Questions:
    """A checked set of questions. In a notebook it shows itself as a child will see it."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    def save(self, path: FilePath) -> None:
        """Writes the file that the workshop opens.

        >>> mt.questions([mt.puzzle("fog", seed=1)]).save("ours.toml")
        """
        write_file(path, self._lesson.text)

    def __panel__(self) -> Any:
        link = shared_link(library_in(host().folder()).database, self._lesson)
        return activity("lesson", **link).__panel__()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        return showing.bundle(self)

    def __repr__(self) -> str:
        return f"<Questions {self._lesson.title!r}: {len(self._lesson.steps)}>"


def questions(steps: Iterable[object] | FilePath, title: str = "Our questions") -> Questions:
    """A set of positions, puzzles and steps, or the one in a file. The engine writes the key.

    >>> spot = mt.Position(track="... x9", at="B1", die=2, others=["C4"])
    >>> mt.questions([spot, {"position": spot, "ask": "moves"}, mt.puzzle("jam", 1, seed=4)])
    <Questions 'Our questions': 3>
    """
    if isinstance(steps, str | PathLike):
        return Questions(read_own(text_in(read_bytes(steps, MAX_BYTES))))
    if isinstance(steps, Mapping) or not isinstance(steps, Iterable):
        raise BadInput(
            "“{key}” cannot be {value}: it should be a list, in [ ].",
            key="steps",
            value=excerpt(repr(steps)),
        )
    written = {"version": VERSION, "title": title, "step": list(map(_step, steps))}
    try:
        return Questions(read_own(tomlkit.dumps(written)))
    except tomlkit.exceptions.ConvertError as error:
        raise BadInput("A set holds only text, numbers and lists. {why}", why=str(error)) from None


def _step(item: object) -> Written:
    item = as_dict(item)
    if not isinstance(item, Position | Mapping):
        raise BadInput("{value} is no position, puzzle or step.", value=excerpt(repr(item)))
    if isinstance(item, Position):
        return about_a_race(checked(positions.Position, as_data(item)).situation())
    if item.get("kind") in LOGIC_KINDS:
        item = {"puzzle": item}
    step = dict(item)
    if "position" in step:
        step = _step(step.pop("position")) | step
    if isinstance(puzzle := as_dict(step.get("puzzle")), Mapping) and "track" in puzzle:
        step["puzzle"] = puzzle_from(dict(puzzle)).model_dump(mode="json", by_alias=True)
    if "hand" in step and step.pop("game", None):
        step.setdefault("ask", "playable")
    return dict(plain(step))
