"""A game's own screen, for one seat of a table across devices."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from mototeach.classroom import tables
from mototeach.core.seats import HUMAN
from mototeach.games.cards import CardPlay
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.ui.cards.curtain import Curtain, Looks
from mototeach.ui.cards.screen import CardsScreen
from mototeach.ui.cards.view import CardsView
from mototeach.ui.play.screen import GameScreen
from mototeach.ui.race.screen import RaceScreen
from mototeach.ui.stage.page import Scene, Screen
from mototeach.ui.stage.settings import Settings

if TYPE_CHECKING:
    from mototeach.ui.classroom.pupil import PupilPage

_STILL_THERE_MS = 3000
_LOOKS: WeakKeyDictionary[AnyPlay, Looks] = WeakKeyDictionary()
_G = TypeVar("_G", bound=AnyPlay)


class Rival(NamedTuple):
    seat: int
    animal: int
    state: Literal["here", "silent", "left"]


def rivals(page: "PupilPage") -> list[Rival]:
    """The other pupils at this one's table."""
    room, sending, found = page.room, page.sending, []
    seated = {} if page.work.seat is None else tables.at_table(room, sending, page.work.game)
    for seat, pupil in sorted(seated.items()):
        if tables.has_left(room, sending, pupil):
            found.append(Rival(seat, pupil.animal, "left"))
        elif seat != page.work.seat:
            found.append(
                Rival(seat, pupil.animal, "silent" if tables.is_silent(room, pupil) else "here")
            )
    return found


def table_screen(page: "PupilPage", game_id: str, seat: int) -> Screen:
    play = page.school.library.get(game_id)
    if isinstance(play, CardPlay):
        return CardsTable(page, play, game_id, seat)
    assert isinstance(play, RacePlay)
    return RaceTable(page, play, game_id, seat)


class _Table(GameScreen[_G]):
    IS_SHARED = True

    team: int | None
    page: "PupilPage"

    def __init__(self, page: "PupilPage", play: _G, game_id: str, seat: int) -> None:
        self.seat = self.team = seat
        super().__init__(page, play, game_id)
        self.table, self.sending = game_id, page.sending

    @property
    @abstractmethod
    def waits_for(self) -> int | None:
        """The person whose turn it is."""

    @property
    def settings(self) -> Settings:
        # Nobody at the table could check a typed die.
        return self.page.settings.model_copy(update={"dice": "screen"})

    @property
    def is_waiting(self) -> bool:
        return self.waits_for != self.seat

    @property
    def waits_for_one_who_left(self) -> bool:
        other = self.waits_for if self.is_waiting else None
        room, sending = self.page.room, self.sending
        seated = tables.at_table(room, sending, self.table)
        return other is not None and tables.has_left(room, sending, seated.get(other))

    def scene(self) -> Scene:
        scene = super().scene()
        if self.is_waiting and self.waits_for is not None and not self.waits_for_one_who_left:
            scene.step_after, scene.poll_after = None, _STILL_THERE_MS
        return scene

    def handler(self, name: str) -> Callable[[str], None] | None:
        # A saved game holds the seed, and so the dice to come.
        is_barred = name in ("undo", "retype", "coach") or (
            name == "save" and not self.play.is_over
        )
        return None if is_barred else super().handler(name)

    def on_rematch(self, value: str) -> None:
        again = self.page.school.library.add(self.play.rematch())
        tables.play_again(self.page.room, self.sending, self.table, again)


class RaceTable(_Table[RacePlay], RaceScreen):
    @property
    def waits_for(self) -> int | None:
        history = self.play.history
        return history.race.rider.team if history.player == HUMAN else None

    def on_step(self, value: str) -> None:
        if self.waits_for_one_who_left:
            self.play.stand_in()
        elif self.waits_for is None:
            super().on_step(value)


class CardsTable(_Table[CardPlay], CardsScreen):
    def __init__(self, page: "PupilPage", play: CardPlay, game_id: str, seat: int) -> None:
        super().__init__(page, play, game_id, seat)
        self._looks = _LOOKS.setdefault(play, Looks())
        self._curtain = Curtain(play.history, seat, self._looks)

    @property
    def waits_for(self) -> int | None:
        self._curtain.follow(self.play.history)
        return self._curtain.due

    def on_keep(self, value: str) -> None:
        if not self.is_waiting:
            super().on_keep(value)
            self._tell_the_others()

    def on_step(self, value: str) -> None:
        if not self.waits_for_one_who_left:
            super().on_step(value)
        elif self.waits_for == self.play.table.seat:
            self.play.stand_in()
        elif self.waits_for is not None:
            self._looks.seats.add(self.waits_for)
            self._tell_the_others()

    def _computer_acts(self, view: CardsView) -> bool:
        return self.waits_for_one_who_left or super()._computer_acts(view)

    def _tell_the_others(self) -> None:
        """A look is no action, so the game tells nobody of it."""
        room = self.page.room
        for pupil in tables.at_table(room, self.sending, self.table).values():
            if device := room.present[pupil.id].device:
                device.redraw()
