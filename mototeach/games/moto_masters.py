"""Moto Masters as a Param object."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral

import param

from mototeach.core.dice import FACES, fresh_seed
from mototeach.core.errors import IllegalMove, excerpt
from mototeach.core.models import checked
from mototeach.core.seats import HUMAN
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, call, no_move, split_players
from mototeach.games.game import Game
from mototeach.games.series import resume
from mototeach.moto import rules
from mototeach.moto.history import ACTIONS, History
from mototeach.moto.players import COMPUTERS, planner
from mototeach.moto.race import Race
from mototeach.moto.score import standings
from mototeach.moto.setup import Setup
from mototeach.moto.situation import Move
from mototeach.moto.track import FINISH, Track, load_track
from mototeach.store.records import Entry, Record


class MotoMasters(Game):
    """A race. In a notebook it shows itself as a playable board.

    `players` has one entry for each team: "human", "random", "planner", "champion", or a function
    `choose(situation)` that gives a move. `overlay` is a function that gives a move's label.
    `owners` says who runs each team, as in [0, 1, 0, 1] for two players with two teams each.
    A game with a `name` is stored as it is played, and the same call takes it up again.
    """

    _kind = "moto"
    _action_types = ACTIONS
    _history: History

    phase = param.String("roll", constant=True, doc='"roll", "move" or "over".')
    rider = param.Parameter(constant=True, doc="Who acts. None when the race is over.")
    riders = param.Parameter((), constant=True, doc="Every rider, team by team.")
    die = param.Parameter(constant=True, doc='The roll to ride. None outside "move".')
    moves = param.Dict({}, constant=True, doc="The possible moves, by the cell where each ends.")
    may_stay = param.Boolean(False, constant=True, doc="Whether no move is free of tokens.")
    winner = param.Parameter(constant=True, doc="The best team's index, once the race is over.")

    def __init__(
        self,
        *,
        track: Track | FilePath = "first-lap",
        players: Sequence[str | Function] = ("human", "planner"),
        seed: int | None = None,
        strict: bool = False,
        from_right: bool = False,
        owners: Sequence[int] | None = None,
        overlay: Function | None = None,
        name: str | None = None,
    ) -> None:
        names, functions = split_players(players, [HUMAN, *COMPUTERS])
        setup = {
            "track": str(track if isinstance(track, Track) else load_track(track)),
            "players": names,
            "seed": fresh_seed() if seed is None else seed,
            "strict": strict,
            "from_right": from_right,
            "owners": owners,
        }
        self._begin(History.begin(checked(Setup, setup)))
        if name is not None:
            resume(self, name, is_seeded=seed is not None)
        self._functions, self.overlay = functions, overlay

    def roll(self, face: int | None = None) -> int:
        """Rolls the game's die, or takes the face of a real one. Gives the face."""
        history = self._history
        real = face is not None
        if face is None:
            face = history.setup.next_die(history.race)
        elif isinstance(face, bool) or not isinstance(face, Integral) or face not in FACES:
            raise IllegalMove("A die shows 1 to 6, not {face}.", face=excerpt(repr(face)))
        self._do("roll", face=int(face), real=real)
        return int(face)

    def move(self, cell: str) -> None:
        """Rides to a cell, such as "B7", or to "finish"."""
        self._do("move", to=_cell_named(cell))

    def stay(self) -> None:
        """Gives up the turn of a rider that has no free move."""
        self._do("stay")

    def undo(self) -> None:
        """Goes back to the last choice that a person made, with the same die."""
        self._do("undo")

    def step(self) -> None:
        """The computer player whose turn it is does one action."""
        history = self._history
        if history.player == HUMAN:
            raise IllegalMove("It is a person's turn, so the computer has nothing to do.")
        if history.player is None or self.phase == "roll":
            self.roll()
            return
        choice = computers_move(history.setup, history.race, self._functions)
        self.move(choice.cell) if choice.path else self.stay()

    @classmethod
    def _from_record(cls, record: Record) -> Game:
        return race_from_record(record)

    def _shown(self) -> dict[str, object]:
        race = self._history.race
        over, situation = race.phase == "over", race.situation
        return {
            "phase": race.phase,
            "rider": None if over else race.rider,
            "riders": race.riders,
            "die": race.die,
            "moves": dict(situation.moves) if situation else {},
            "may_stay": bool(situation and situation.may_stay),
            "winner": standings(race)[0].team if over else None,
        }

    def __repr__(self) -> str:
        name, teams = self._history.race.track.name, len(self.riders) // 2
        return f"<MotoMasters on {name!r}: {teams} teams, phase {self.phase!r}>"


def computers_move(setup: Setup, race: Race, functions: Mapping[int, Function]) -> Move:
    situation, team = rules.choice_in(race), race.rider.team
    if team not in functions or situation.stay:
        # A saved game has lost its functions, so `planner` stands in for them.
        player = COMPUTERS.get(setup.players[team], planner)
        return player(situation, setup.hash_for_choice(race))
    # The function gets a copy, so that whatever it does to the moves stays its own affair.
    answer = call(functions[team], replace(situation))
    if isinstance(answer, Move | str):
        name = _cell_named(answer.cell if isinstance(answer, Move) else answer)
        if name in situation.moves:
            return situation.moves[name]
    raise no_move(functions[team], answer, situation.moves)


def _cell_named(cell: object) -> str:
    name = "".join(str(cell).split()).upper()
    return FINISH if name == FINISH.upper() else name


def history_of(game: MotoMasters) -> History:
    return game._history


def take_back_real_die(game: MotoMasters) -> None:
    game._do("retype")


def race_from(setup: Setup, log: Sequence[Entry] = ()) -> MotoMasters:
    return MotoMasters._replay(History.begin(setup), log)


def race_from_record(record: Record) -> MotoMasters:
    return race_from(checked(Setup, record.setup), record.log)
