"""Opens a puzzle of any kind, with the one that follows it."""

from functools import partial
from secrets import choice

from mototeach.core.dice import hashed
from mototeach.learn import path, practice
from mototeach.learn.puzzles.kinds import LOGIC_KINDS, make
from mototeach.learn.puzzles.logic.puzzle import LogicPuzzle
from mototeach.learn.puzzles.puzzle import SEEDS, Key, Kind
from mototeach.ui.logic.screen import LogicScreen
from mototeach.ui.puzzles.screen import PuzzleScreen
from mototeach.ui.stage import Page, Screen


def puzzle_screen(page: Page, key: Key, *, is_mixed: bool) -> Screen:
    """Opens the key's puzzle. The next is of the same kind, unless `is_mixed`."""
    address = key.link | ({"mixed": "yes"} if is_mixed else {})
    following = partial(next_screen, page, key.kind, key, is_mixed=is_mixed)
    if isinstance(puzzle := make(key), LogicPuzzle):
        return LogicScreen(page, puzzle, key, address, following)
    return PuzzleScreen(page, key, address, following)


def next_screen(page: Page, kind: Kind, after: Key | None = None, *, is_mixed: bool) -> Screen:
    """Opens a puzzle that suits the child. A mix stays with one-step or with logic puzzles."""
    progress, level = page.viewer.progress, page.viewer.settings.level
    seed = hashed(after.seed) % len(SEEDS) if after else any_seed()
    if kind in LOGIC_KINDS:
        kind = path.kind_after(kind) if after and is_mixed else kind
        key = path.next_key(progress.logic_answers, kind, seed)
    else:
        key = practice.next_key(progress.answers, level, seed, None if is_mixed else kind, after)
    return puzzle_screen(page, key, is_mixed=is_mixed)


def any_seed() -> int:
    return choice(SEEDS)
