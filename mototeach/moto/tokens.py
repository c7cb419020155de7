"""Says who gains tokens at the bonus row, and who may spend them."""

from mototeach.moto.track import Track

PRIZES = (7, 5, 3, 0)
"""The next bonus prize, by how many have been taken."""


def spendable(track: Track, start: str, tokens: int) -> int:
    """Gives how many of a rider's tokens it may spend, which is none from a special stage."""
    return 0 if track[start].is_white else tokens


def prize_for(track: Track, start: str | None, end: str, bonus_taken: int) -> int:
    """Gives the tokens won by a ride from `start` (None is the start line) to `end`."""
    was_past = start is not None and track.is_past_bonus(start)
    return PRIZES[bonus_taken] if track.is_past_bonus(end) and not was_past else 0
