"""The teacher's desk: the wall of pupils, and all that leads a lesson."""

import time
from datetime import date
from functools import partial
from typing import Protocol, get_args

from babel.dates import format_date

from mototeach.classroom import tables, tasks, together
from mototeach.classroom.register import (
    LONGEST_NAME,
    MAX_AT_A_TABLE,
    ClassInfo,
    Pupil,
    Sending,
    Stage,
)
from mototeach.classroom.room import Room
from mototeach.classroom.rosters import tidy_name
from mototeach.classroom.school import School
from mototeach.core.catalogues import _, explain, language, languages
from mototeach.ui.classroom import animals, pictures, sending, showing, titles, wall
from mototeach.ui.classroom.showing import Shown
from mototeach.ui.lessons.words import step_name
from mototeach.ui.play.games import games
from mototeach.ui.stage import MenuScreen, Page, Scene, Screen, action, number_in

WALL_MS = 2000
CLOCKS = (0, 5, 10, 15)


class Addresses(Protocol):
    """Where pupils can reach the host."""

    visitors: set[str]

    @property
    def urls(self) -> list[str]: ...

    @property
    def url(self) -> str: ...

    def choose(self, url: str) -> None: ...


def restored_on(info: ClassInfo) -> str:
    day = format_date(date.fromtimestamp(info.restored or 0), locale=language())
    return _("Restored on {date}", date=day)


class ClassScreen(Screen):
    """One of the teacher's screens about one class."""

    VIEW = ""

    def __init__(self, page: Page, school: School, room: Room, network: Addresses) -> None:
        super().__init__(page)
        self.school, self.room, self.network = school, room, network

    @property
    def address(self) -> dict[str, str]:
        return {"view": self.VIEW, "class": self.room.info.id}

    def answer(self, name: str, value: str) -> None:
        """The class may have been deleted from another page."""
        is_there = self.room.info.id in self.school.rooms
        super().answer(name, value) if is_there else self.on_view(self.VIEW)

    @action
    def on_poll(self) -> None:
        """The scene that answers it shows what has changed."""

    @action
    def on_view(self, view: str) -> None:
        self.page.open({"view": view, "class": self.room.info.id})

    @action
    def on_take_down(self) -> None:
        showing.put_up(self.room, [])

    @action
    def on_stage(self, value: str) -> None:
        """`value` is "number:stage", because the class may have moved on since it was drawn."""
        number, _, name = value.partition(":")
        for sent in together.under_way(self.room):
            for stage in get_args(Stage):
                if (str(sent.number), stage) == (number, name):
                    together.go_on(self.room, sent, stage)


class Desk(ClassScreen, MenuScreen):
    DIALOGS = ("send", "pupil", "check", "menu", "finish", "delete", "delete_pupil")
    VIEW = "desk"

    def __init__(self, page: Page, school: School, room: Room, network: Addresses) -> None:
        super().__init__(page, school, room, network)
        school.last_opened = room.info.id
        # Tables go on when they are sent again in the same size, so the last size is offered.
        sizes = [tables.seats_at(sent) for sent in room.sendings.values() if sent.kind == "table"]
        self.tab, self.seats = "lesson", sizes[-1] if sizes else 2
        self.to_restart: Sending | None = None
        self._chosen: set[str] = set()
        self._opened = ""
        self._offers: list[sending.Offer] = []
        # A dialog stands still, so that what the teacher sees in it is what goes up.
        self.board: Shown | None = None
        self.splits: list[list[wall.Camp]] = []
        self.split = 0
        self.camps: list[int] = []
        """The answers that she has picked to show."""

    @property
    def chosen(self) -> list[str]:
        return [pupil_id for pupil_id in self.room.pupils if pupil_id in self._chosen]

    @property
    def opened(self) -> Pupil | None:
        return self.room.pupils.get(self._opened)

    def scene(self) -> Scene:
        room = self.room
        offers = sending.Offers(self.school.library, room, self.seats)
        if self.dialog == "send":
            self._offers = offers.under(self.tab)
        glimpses, shown = wall.glimpses(room), showing.on_show(room)
        pupils = [seen.pupil for seen in glimpses]
        if self.dialog != "answers":
            self.splits = wall.splits(room)
        html = self.html(
            "classroom/desk.html",
            room=room,
            wall=glimpses,
            shown=shown,
            sides=showing.SIDES,
            pictures=pictures,
            asked_for=[pupil for pupil in pupils if room.present[pupil.id].asked_for_by],
            calling=[seen.pupil for seen in glimpses if seen.flag == "help"],
            has_twin=sum(one.info.name == room.info.name for one in self.school.rooms.values()) > 1,
            restored_on=restored_on,
            at_tables=[(sent, tables.latecomers(room, sent)) for sent in self._tables_under_way()],
            under_way=together.under_way(room),
            together=together,
            lessons=tasks.lessons_under_way(room),
            step_name=step_name,
            titles=titles,
            offers=self._offers,
            is_reading_sets=offers.is_waiting,
            sending=sending,
            animals=animals,
            clocks=CLOCKS,
            trouble=room.database.trouble and explain(room.database.trouble),
            longest=LONGEST_NAME,
        )
        is_live = self.dialog in ("", "check") or offers.is_waiting
        return Scene(html, styles=wall.styles(glimpses), poll_after=WALL_MS if is_live else None)

    # Leading

    @action
    def on_choose(self, pupil_id: str) -> None:
        self._chosen = self._chosen ^ {pupil_id} if pupil_id else set()

    @action
    def on_tab(self, tab: str) -> None:
        self.tab = tab if tab in titles.TABS else self.tab

    @action
    def on_seats(self, value: str) -> None:
        self.seats = number_in(value, range(2, MAX_AT_A_TABLE + 1)) or self.seats

    @action
    def on_send(self, value: str) -> None:
        if (
            self.dialog == "send"
            and (index := number_in(value, range(len(self._offers)))) is not None
        ):
            self._offers[index].send(self.chosen)
            self.dialog, self._chosen = "", set()

    @action
    def on_questions(self) -> None:
        self.page.open({"view": "app", "class": self.room.info.id, "activity": "questions"})

    @action
    def on_project(self, value: str) -> None:
        self.room.change(shown=number_in(value, tuple(self.room.sendings)) or 0)

    @action
    def on_keep_to(self, value: str) -> None:
        """`value` is "number:first:last". With no steps, the pupils go at their own pace."""
        number, *ends = value.split(":")
        for sent, lesson in tasks.lessons_under_way(self.room):
            steps = [number_in(end, range(len(lesson.steps))) for end in ends]
            match steps if str(sent.number) == number else None:
                case [int(first), int(last)] if first <= last:
                    tasks.keep_to(self.room, sent, (first, last))
                case []:
                    tasks.keep_to(self.room, sent, None)

    def _tables_under_way(self) -> list[Sending]:
        return [sent for sent in tasks.under_way(self.room) if sent.kind == "table"]

    def _new_game(self, sent: Sending) -> tables.NewGame:
        return partial(games()[sent.about["activity"]].new, self.room.database, sent.about)

    @action
    def on_seat_latecomers(self, number: str) -> None:
        for sent in self._tables_under_way():
            if str(sent.number) == number:
                tables.seat_latecomers(self.school.library, self.room, sent, self._new_game(sent))

    @action
    def on_ask_restart(self, number: str) -> None:
        for sent in self._tables_under_way() + together.under_way(self.room):
            if str(sent.number) == number and sent.kind in ("table", "same-dice"):
                self.dialog, self.to_restart = "restart", sent

    @action
    def on_restart(self) -> None:
        """Begins new games, where sending the same thing again would go on with the old."""
        if self.dialog == "restart" and (sent := self.to_restart):
            self.dialog = ""
            if sent.kind == "table":
                tables.lay_again(self.school.library, self.room, sent, self._new_game(sent))
            else:
                tasks.send_new_dice(self.room, sent)

    @action
    def on_pause(self, value: str) -> None:
        self.room.pause(value == "on")

    @action
    def on_clock(self, value: str) -> None:
        self.room.set_clock(60 * (number_in(value, CLOCKS) or 0) or None)

    @action
    def on_finish(self) -> None:
        if self.dialog == "finish":
            tasks.finish(self.room)
            self.on_view("report")

    @action
    def on_noted(self) -> None:
        self.room.database.trouble, self.room.damaged = None, []

    @action
    def on_level(self, value: str) -> None:
        """For the pupil whose card is open, or else as for sending."""
        ids = [self._opened] if self.dialog == "pupil" else self.chosen or list(self.room.pupils)
        if level := number_in(value, (1, 2, 3)):
            self.room.set_level([i for i in ids if i in self.room.pupils], level)

    # Showing pupils' boards

    def _boards_of(self, pupil_ids: list[str]) -> list[Shown]:
        seen = (one for one in wall.glimpses(self.room) if one.pupil.id in pupil_ids)
        return [Shown(one.pupil.id, one.snapshot) for one in seen if one.snapshot]

    @action
    def on_show(self, value: str) -> None:
        """The open pupil's board, alone or "beside" the first one that is up."""
        if self.dialog == "pupil" and self.board and self.board.snapshot.may_go_up:
            kept = showing.on_show(self.room)[:1] if value == "beside" else []
            showing.put_up(self.room, [*kept, self.board])
            self.dialog = ""

    @action
    def on_show_chosen(self) -> None:
        boards = self._boards_of(self.chosen)
        showing.put_up(self.room, [board for board in boards if board.snapshot.may_go_up])
        self._chosen = set()

    @action
    def on_split(self, value: str) -> None:
        if (index := number_in(value, range(len(self.splits)))) is not None:
            self.dialog, self.split, self.camps = "answers", index, [0, 1]

    @action
    def on_camp(self, value: str) -> None:
        if self.dialog != "answers":
            return
        index = number_in(value, range(len(self.splits[self.split])))
        if index in self.camps:
            self.camps.remove(index)
        elif index is not None:
            self.camps = [*self.camps[:1], index]

    @action
    def on_show_camps(self) -> None:
        if self.dialog == "answers" and self.camps:
            camps = (self.splits[self.split][index] for index in self.camps)
            boards = [Shown(camp.pupils[0].id, camp.snapshot) for camp in camps]
            # Not the commonest first, or the class would learn that A is mostly right.
            showing.put_up(self.room, sorted(boards, key=lambda board: board.snapshot.given))
            self.dialog = ""

    # Pupils

    @action
    def on_pupil(self, pupil_id: str) -> None:
        if pupil_id in self.room.pupils:
            self.board = next(iter(self._boards_of([pupil_id])), None)
            self._opened, self.dialog = pupil_id, "pupil"

    @action
    def on_helped(self, pupil_id: str) -> None:
        if presence := self.room.present.get(pupil_id):
            presence.wants_help, presence.tapped, self.dialog = False, time.monotonic(), ""
            if presence.device:
                presence.device.refresh()

    @action
    def on_name(self, text: str) -> None:
        if self.opened:
            self.room.change_pupil(self._opened, name=tidy_name(text)[:LONGEST_NAME])

    @action
    def on_allow(self, pupil_id: str) -> None:
        presence = self.room.present.get(pupil_id)
        if presence and presence.asked_for_by in self.room.info.devices:
            self.room.seat(pupil_id, presence.asked_for_by)

    @action
    def on_refuse(self, pupil_id: str) -> None:
        if presence := self.room.present.get(pupil_id):
            presence.asked_for_by = ""

    @action
    def on_free(self) -> None:
        if self.opened:
            self.room.seat(self._opened, "")
            self.dialog = ""

    @action
    def on_delete_pupil(self) -> None:
        if self.opened and self.dialog == "delete_pupil":
            self.room.delete([self._opened])
            self.dialog = ""

    # The class

    @action
    def on_joining(self, value: str) -> None:
        self.room.change(is_open=value == "open")

    @action
    def on_language(self, code: str) -> None:
        self.room.set_language(code if code in languages() else "")

    @action
    def on_rename(self, text: str) -> None:
        self.room.change(name=tidy_name(text)[:LONGEST_NAME] or self.room.info.name)

    @action
    def on_address(self, url: str) -> None:
        self.network.choose(url)

    @action
    def on_delete(self) -> None:
        if self.dialog == "delete":
            self.school.delete(self.room)
            self.on_view("classes")
