"""The public face of a play: a Param object, which offers only what the manual promises."""

from typing import ClassVar

import param

from mototeach.core.dice import fresh_seed
from mototeach.core.seats import HUMAN
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, check_function, split_players
from mototeach.games.play import AnyPlay
from mototeach.games.series import resume
from mototeach.store.records import write_record


class _Overlay(param.Parameter):  # type: ignore[type-arg]
    def _validate_value(self, value: object, allow_None: bool) -> None:  # noqa: N803
        if value is not None:
            check_function(value, "move")


class Game(param.Parameterized):
    _PLAY: ClassVar[type[AnyPlay]]
    _play: AnyPlay

    actions = param.Integer(0, constant=True, doc="The log's length. It grows with every action.")
    overlay = _Overlay(None, doc="None, or a function that gives a label for a move.")

    def __init__(
        self, players: object, seed: object, overlay: Function | None, name: object, **rest: object
    ) -> None:
        names, functions = split_players(players, [HUMAN, *self._PLAY.COMPUTERS])
        play = self._PLAY({"players": names, "seed": fresh_seed() if seed is None else seed} | rest)
        super().__init__(overlay=overlay)  # type: ignore[no-untyped-call]
        if name is not None:
            play = resume(play, name, is_seeded=seed is not None)
        play.functions, play.overlay = functions, overlay
        self._follow(play)

    def step(self) -> None:
        """The computer player whose turn it is does one action."""
        self._play.step()

    def save(self, path: FilePath) -> None:
        """Writes the whole game to a file that `mototeach.load` opens."""
        write_record(self._play.record, path)

    def _shown(self) -> dict[str, object]:
        """The values of the subclass's parameters."""
        raise NotImplementedError

    def _follow(self, play: AnyPlay) -> None:
        self._play, self.overlay = play, play.overlay
        play.watchers.append(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        # One batch, whose watchers run only when the parameters are locked again.
        with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
            self.param.update(actions=len(self._play.log), **self._shown())

    @param.depends("overlay", watch=True)
    def _pass_on_overlay(self) -> None:
        self._play.overlay = self.overlay
        self._play.tell()

    def __getstate__(self) -> AnyPlay:
        """A copy or a pickle leaves behind the store, the name and the watchers."""
        return self._play.twin()

    def __setstate__(self, play: AnyPlay) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._follow(play)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        # Imported late, so that playing from code never loads Panel.
        from mototeach.hosts.notebook import board  # noqa: PLC0415

        return board(self._play, repr(self))._repr_mimebundle_()

    def __str__(self) -> str:
        return repr(self)
