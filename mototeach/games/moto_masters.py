"""Moto Masters as a Param object."""

from collections.abc import Sequence
from numbers import Integral

import param

from mototeach.chance import FACES, fresh_seed
from mototeach.errors import IllegalMove, excerpt
from mototeach.games.game import Game
from mototeach.moto import rules
from mototeach.moto.history import ACTIONS, History
from mototeach.moto.players import COMPUTERS
from mototeach.moto.score import standings
from mototeach.moto.setup import Setup
from mototeach.moto.track import FINISH, Track, load_track
from mototeach.reading import FilePath, checked
from mototeach.store.records import Entry


class MotoMasters(Game):
    """A race. In a notebook it shows itself as a playable board.

    `players` has one entry for each team: "human", "random" or "planner".
    `owners` says who runs each team, as in [0, 1, 0, 1] for two players with two teams each.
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
        players: Sequence[str] = ("human", "planner"),
        seed: int | None = None,
        strict: bool = False,
        from_right: bool = False,
        owners: Sequence[int] | None = None,
    ) -> None:
        setup = {
            "track": str(track if isinstance(track, Track) else load_track(track)),
            "players": players,
            "seed": fresh_seed() if seed is None else seed,
            "strict": strict,
            "from_right": from_right,
            "owners": owners,
        }
        self._begin(History.begin(checked(Setup, setup)))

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
        name = "".join(str(cell).split()).upper()
        self._do("move", to=FINISH if name == FINISH.upper() else name)

    def stay(self) -> None:
        """Gives up the turn of a rider that has no free move."""
        self._do("stay")

    def undo(self) -> None:
        """Goes back to the last choice that a person made, with the same die."""
        self._do("undo")

    def step(self) -> None:
        """The computer player whose turn it is does one action."""
        history = self._history
        if history.player is not None and history.player not in COMPUTERS:
            raise IllegalMove("It is a person's turn, so the computer has nothing to do.")
        if history.player is None or self.phase == "roll":
            self.roll()
            return
        luck = history.setup.luck_for_choice(history.race)
        choice = COMPUTERS[history.player](rules.choice_in(history.race), luck)
        self.move(choice.cell) if choice.path else self.stay()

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


def history_of(game: MotoMasters) -> History:
    return game._history


def take_back_real_die(game: MotoMasters) -> None:
    game._do("retype")


def race_from(setup: Setup, log: Sequence[Entry] = ()) -> MotoMasters:
    return MotoMasters._replay(History.begin(setup), log)
