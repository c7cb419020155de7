"""Makes a question of a moment in a game, for “Ask my class about this”."""

from contextlib import suppress

import tomlkit

from mototeach.core.errors import BadInput
from mototeach.core.seats import HUMAN
from mototeach.learn.lessons.reading import Written, read_step
from mototeach.mille.history import History as CardMoment
from mototeach.mille.positions import position_of
from mototeach.mille.view import SeatView
from mototeach.moto.figures import letters_in
from mototeach.moto.history import History as RaceMoment
from mototeach.moto.situation import Situation


def about(moment: RaceMoment | CardMoment) -> str | None:
    """Writes a question about a game's moment, as a step's TOML. None if nobody has a choice."""
    if isinstance(moment, RaceMoment):
        now = moment.race.situation
        return tomlkit.dumps(about_a_race(now)) if now else None
    # A computer's hand is no more the teacher's to see than the child's.
    people = [seat for seat, who in enumerate(moment.setup.players) if who == HUMAN]
    seat = moment.table.turn if moment.table.turn in people or not people else people[0]
    return tomlkit.dumps(_about_cards(moment.table.view(seat)))


def about_a_race(now: Situation) -> Written:
    """Asks which move is safest, by the game's own letters, or else how many moves there are."""
    place: Written = {
        "track": str(now.track),
        "at": now.at,
        "others": sorted(now.others),
        "die": now.die,
    }
    place |= {key: count for key in ("tokens", "bonus_taken") if (count := getattr(now, key))}
    step = {"ask": "safer", **place}
    with suppress(BadInput):
        picked = read_step([step], 1, is_own=True).picture.letters
        in_game = {move.cell: letter for move, letter in letters_in(now).items()}
        letters = {in_game[cell]: cell for cell in picked.values()}
        # Letters that the engine picks go on following the board when she changes it.
        return step if letters == picked else step | {"letters": letters}
    return {"ask": "moves", **place}


def _about_cards(view: SeatView) -> Written:
    seen = position_of(view).model_dump(mode="json", exclude_defaults=True, exclude={"game"})
    return {"ask": "playable", **seen}
