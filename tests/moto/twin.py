"""The rules once more, slowly and word for word, to check the quick versions against."""

from functools import cache
from itertools import product

TURNS = [(ahead, side) for ahead in (0, 1) for side in (-1, 1)]
FORWARD = (1, 0)


def patterns(steps):
    yield [FORWARD] * steps
    for last in range(1, 1 + (steps >= 2) + (steps >= 4)):
        for turns in product(TURNS, repeat=last):
            yield [FORWARD] * (steps - last) + list(turns)


def walk(track, start, pattern, riders):
    """Where the pattern ends, or None if it breaks a rule."""
    cell, seen = track[start], {start}
    for ahead, side in pattern:
        if not ahead and not (cell.is_bend or track[start].is_bend):
            return None
        if ahead and cell.piece == len(track.pieces) - 1:
            return "finish"
        (x, y), (dx, dy) = cell.square, cell.heading
        end = track.squares.get((x + ahead * dx - side * dy, y + ahead * dy + side * dx))
        if end is None or end.piece not in (cell.piece, cell.piece + 1):
            return None
        if end.name in seen | riders or (end.lane == cell.lane and end.count < cell.count):
            return None
        cell = end
        seen.add(end.name)
    return cell.name


def moves(track, at, die, tokens, riders=frozenset()):
    """The cost of each move."""
    found = {}
    for spent in range(1 if track[at].kind in ("w", "g", "r") else tokens + 1):
        for pattern in patterns(die + spent):
            if end := walk(track, at, pattern, riders):
                found.setdefault(end, spent)
    return found


def turns_after(track, bonus_taken):
    """Gives turns(start, end, tokens left), by plain recursion."""
    prize = (7, 5, 3, 0)[bonus_taken]

    @cache
    def after(start, end, tokens):
        if end == "finish":
            return 0
        if track.bonus_row is not None and track[start].piece <= track.bonus_row < track[end].piece:
            tokens += prize
        if track[end].kind == "g":
            return sum(standing(end, tokens + face) for face in range(1, 7)) / 6
        return standing(end, tokens) + (track[end].kind in ("r", "o", "t"))

    @cache
    def costs(cell, die):
        return moves(track, cell, die, max(map(len, track.lanes))).items()

    @cache
    def standing(cell, tokens):
        best = [
            min(after(cell, end, tokens - n) for end, n in costs(cell, die) if n <= tokens)
            for die in range(1, 7)
        ]
        return 1 + sum(best) / 6

    return after
