"""Finds the same question in the versions of a teacher's set, after she has edited it.

Both versions are read from their stored texts by today's reader, and compared. So nothing that is
stored depends on the fields of our models.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mototeach.core.errors import BadInput
from mototeach.learn.lessons.courses import lesson_for
from mototeach.learn.lessons.game_steps import GameStep
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.reading import written_in
from mototeach.learn.lessons.steps import QuestionStep, Step
from mototeach.store.database import Database
from mototeach.store.drafts import shared_id, shared_ids, shared_text

MAX_VERSIONS = 20
"""How many are compared, before a set and after it."""

_ALIKE = 0.6
"""The share of their letters that two wordings have in common, as in difflib's close matches."""
_EDITORS_NAME = re.compile("q[0-9a-f]{12}")


class Version(NamedTuple):
    """A question as one version of a set has it."""

    lesson: Lesson
    step: QuestionStep

    @property
    def place(self) -> tuple[str, str]:
        """The set and the step, as an answer names them."""
        return self.lesson.link["set"], self.step.name


def question_id(step: Step) -> str:
    """Hashes a question's board, its words and its key. Stored answers hold this id."""
    key = (step.options, step.right_option) if isinstance(step, QuestionStep) else ((), None)
    return shared_id(json.dumps([_task(step), step.say, *key]))


def content_name(step: Step) -> str:
    """Gives the name for a step that has none. It leads back to the step as it was."""
    return f"q{question_id(step)[:12]}"


@lru_cache(maxsize=128)
def versions(database: Database, sets: tuple[str, ...], set_id: str, name: str) -> list[Version]:
    """Finds one question in each of the `sets` that has it, in order. They include `set_id`."""
    try:
        lesson = lesson_for(database, {"set": set_id})
        this = Version(lesson, lesson.question_named(name))
    except BadInput:  # A pupil's notebook may have a set that the class has not.
        return []
    at = sets.index(set_id)
    before = list(_follow(database, this, reversed(sets[:at])))
    return [*reversed(before), this, *_follow(database, this, sets[at + 1 :])]


def may_have_versions(database: Database, set_id: str) -> bool:
    """Says whether any other stored set is like enough to be a version of this one."""
    others = (other for other in shared_ids(database, "set") if other != set_id)
    return any(_are_related(database, set_id, other) for other in others)


def option_in(later: Sequence[Version], given: int) -> int | None:
    """Follows an option from the first of these versions to the last. None if it was dropped."""
    for (_, old), (_, new) in pairwise(later):
        if given not in range(len(old.options)):
            return None
        if old.options[given] in new.options:
            given = new.options.index(old.options[given])
        elif not _has_a_mended_option(old, new):
            return None
    return given


def _follow(database: Database, version: Version, sets: Iterable[str]) -> Iterator[Version]:
    """Follows a question from set to set, so that many small edits may add up to a large one."""
    left, (last, name) = MAX_VERSIONS, version.place
    for set_id in sets:
        if left and _are_related(database, last, set_id):
            left -= 1
            if found := _matches(database, last, set_id).get(name):
                last, name = set_id, found.step.name
                yield found


@lru_cache(maxsize=4096)
def _head(database: Database, set_id: str) -> tuple[str, frozenset[str]]:
    """Reads a set's title, and the names that the editor gave its steps, without its keys."""
    written = written_in(shared_text(database, "set", set_id))
    names = (str(step.get("name")) for step in written.get("step", ()))
    return str(written.get("title")), frozenset(filter(_EDITORS_NAME.fullmatch, names))


def _are_related(database: Database, one: str, other: str) -> bool:
    with suppress(BadInput):
        (title, names), (other_title, other_names) = _head(database, one), _head(database, other)
        return bool(names & other_names) or _is_alike(title, other_title)
    return False


@lru_cache(maxsize=256)
def _matches(database: Database, one: str, other: str) -> dict[str, Version]:
    """Pairs the questions of one set with those of another. The surest pairs are made first."""
    found: dict[str, Version] = {}
    with suppress(BadInput):
        ours, theirs = (lesson_for(database, {"set": set_id}) for set_id in (one, other))
        free = [(step, _task(step)) for step in theirs.questions]
        tasks = {step.name: _task(step) for step in ours.questions}
        for is_same in (_is_unchanged, _has_same_words, _is_reworded):
            for old in (step for step in ours.questions if step.name not in found):
                for at, (new, task) in enumerate(free):
                    if task == tasks[old.name] and is_same(old, new):
                        found[old.name] = Version(theirs, free.pop(at)[0])
                        break
    return found


def _task(step: Step) -> str:
    """Dumps what a question is about, without its words or any field that has its default."""
    of_its_kind = type(step).model_fields.keys() - QuestionStep.model_fields.keys()
    about = {"picture", "ask", "link", *of_its_kind}
    task = step.model_dump(mode="json", include=about, exclude_defaults=True)
    return json.dumps([task, step.kind == "guess"], sort_keys=True)


def _is_unchanged(old: QuestionStep, new: QuestionStep) -> bool:
    return (old.say, old.options, old.right_option) == (new.say, new.options, new.right_option)


def _has_same_words(old: QuestionStep, new: QuestionStep) -> bool:
    """Says whether at most the key and the order differ, so that a new key is a correction."""
    is_same = old.say == new.say and set(old.options) == set(new.options)
    return is_same and not _were_written_apart(old, new)


def _is_reworded(old: QuestionStep, new: QuestionStep) -> bool:
    """Says whether a question about the same board is the old one in other words."""
    if old.ask or old.picture.puzzle or old.link or (isinstance(old, GameStep) and not old.options):
        return True  # The board decides the answer, whatever the words are.
    if _were_written_apart(old, new):
        return False
    is_named = _lasting_name(old) == _lasting_name(new)
    if _numbers(old.say) != _numbers(new.say) or not (is_named or _is_alike(old.say, new.say)):
        return False
    if _has_a_mended_option(old, new):
        return old.right_option == new.right_option
    if old.say == new.say and _has_another_wrong_option(old, new):
        return True
    fewer, more = sorted((set(old.options), set(new.options)), key=len)
    return fewer <= more and old.right == new.right


def _were_written_apart(old: QuestionStep, new: QuestionStep) -> bool:
    """Whether the editor named them differently. It keeps a question's name through every edit."""
    return old.name != new.name and all(_EDITORS_NAME.fullmatch(one.name) for one in (old, new))


def _lasting_name(step: QuestionStep) -> str:
    return step.name if _EDITORS_NAME.fullmatch(step.name) else content_name(step)


def _has_a_mended_option(old: QuestionStep, new: QuestionStep) -> bool:
    """Whether one option is spelt differently, and the rest are as they were."""
    changed = [pair for pair in zip(old.options, new.options, strict=False) if pair[0] != pair[1]]
    return len(old.options) == len(new.options) and len(changed) == 1 and _is_alike(*changed[0])


def _has_another_wrong_option(old: QuestionStep, new: QuestionStep) -> bool:
    """Whether one wrong option was replaced, and the key is as it was."""
    return "" != old.right == new.right and len(set(old.options) - set(new.options)) == 1


@lru_cache(maxsize=4096)
def _is_alike(one: str, other: str) -> bool:
    """Whether one text may be the other, mended. With another number it is another sum or week."""
    likeness = SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False)
    return _numbers(one) == _numbers(other) and likeness.ratio() >= _ALIKE


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)
