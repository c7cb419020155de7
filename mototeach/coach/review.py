"""Reviews a game of either kind, and sets up another try at one of its choices."""

from mototeach.coach.card_review import review_round
from mototeach.coach.findings import Review
from mototeach.coach.race_review import review_race
from mototeach.core.dice import fresh_seed, hash_of_text
from mototeach.core.errors import BadInput
from mototeach.games.cards import CardPlay
from mototeach.games.kinds import play_from
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.mille import history as cards
from mototeach.mille import rules as card_rules
from mototeach.mille.setup import Midway
from mototeach.moto import history as races
from mototeach.moto.rules import choice_in
from mototeach.moto.setup import Placed
from mototeach.store.records import Record


def review(record: Record, player: int, round: int | None = None) -> Review:
    """Reviews a game for a team or a seat. It takes seconds, so a screen runs it as a `Job`.

    A card game is reviewed one round at a time: by default, the last that has ended.
    """
    play, players = play_from(record), len(record.setup["players"])
    if player not in range(players):
        raise BadInput("The seats are numbered 0 to {last}.", last=players - 1)
    # A review is always the same, however far its match has gone since.
    seed = hash_of_text(f"review of {play.history.setup.seed}")
    if isinstance(play, CardPlay):
        return review_round(play, player, round, seed)
    assert isinstance(play, RacePlay)
    return review_race(play, player, seed)


def try_again(play: AnyPlay, moment: races.History | cards.History) -> AnyPlay:
    """Starts a new game at a moment of choice, with the same players and fresh dice or cards."""
    setup = moment.setup.model_dump() | {"seed": fresh_seed()}
    if isinstance(moment, cards.History):
        table = moment.table
        card_rules.require_phase(table, "play")
        return play.another(setup | {"rounds": 1, "midway": Midway.around(table.view(table.turn))})
    race = moment.race
    roll = {"do": "roll", "face": choice_in(race).die}
    riders = [{key: getattr(rider, key) for key in Placed.model_fields} for rider in race.riders]
    midway = {"riders": riders, "turn": race.turn, "bonus_taken": race.bonus_taken}
    return play.another(setup | {"order": race.order, "midway": midway}, [roll])
