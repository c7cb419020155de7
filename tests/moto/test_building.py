import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mototeach as mt
from mototeach.moto import building
from mototeach.moto.building import Misfit, MisfitReason
from mototeach.moto.track import BUILT_IN, CellKind

parse = mt.Track.parse


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_track_can_be_entered_piece_by_piece(name):
    wanted = mt.load_track(name)
    track = building.with_lanes(parse(".."), len(wanted.lanes))
    for at, piece in enumerate(wanted.pieces[1:-1]):
        track = building.add(track, at, "row" if piece.has_marks else piece.text)
    for cell in wanted.cells.values():
        if cell.kind in building.PAINTS[1:]:
            track = building.paint(track, [cell], cell.kind)
    assert track.pieces == wanted.pieces


def test_a_crash_shows_the_squares_that_are_in_the_way():
    track = parse(".. x4\nright x2\n..")
    misfit = building.add(track, 5, "right")
    assert {track.squares[square].name for square in misfit.where} == {"B3", "B4"}
    assert (misfit.why, len(misfit.road)) == (MisfitReason.CRASH, 4 + 2)


@pytest.mark.parametrize(
    ("result", "why"),
    [
        (building.add(parse("..\nbonus"), 0, "bonus"), MisfitReason.SECOND_BONUS),
        (building.add(parse(".. x299"), 298, "left"), MisfitReason.TOO_LONG),
        (building.remove(parse("..\nleft\n.."), 0), MisfitReason.BEND_FIRST),
        (building.remove(parse("..\nbonus"), 0), MisfitReason.LAST_ROW),
        (building.remove(parse(".. x4\nleft\n..\nleft x2\n.."), 5), MisfitReason.CRASH),
        (
            building.paint(t := parse("..\nleft\n.."), [t["A2"]], CellKind.OIL),
            MisfitReason.NO_PAINT,
        ),
    ],
)
def test_what_does_not_fit_says_why(result, why):
    assert result.why is why


def test_painting_twice_gives_road_again():
    track = parse(".o.")
    oily = building.paint(track, list(track.cells.values()), CellKind.OIL)
    assert str(oily) == "ooo\n"
    assert str(building.paint(oily, [oily["C1"]], CellKind.OIL)) == "oo.\n"


@given(st.lists(st.tuples(st.sampled_from([*building.PIECES, "out", 2, 5]), st.integers(-2, 9))))
@settings(max_examples=50)
def test_any_changes_leave_a_track_that_reads_back(changes):
    track = building.FIRST_PIECES
    for change, place in changes:
        at = place % len(track.pieces)
        if change in building.PIECES:
            result = building.add(track, at, change)
        elif change == "out":
            result = building.remove(track, at)
        else:
            result = building.with_lanes(track, change)
        if isinstance(result, Misfit):
            assert result.where
        else:
            assert result.cells == parse(str(result)).cells
            track = result
