"""What a teacher can send, and how each thing reaches the pupils."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from secrets import choice
from typing import NamedTuple

from mototeach.chance import fresh_seed
from mototeach.classroom import together
from mototeach.classroom.register import FREE_PLAY
from mototeach.classroom.room import Room
from mototeach.classroom.tables import lay_tables
from mototeach.errors import BadInput
from mototeach.games.game import Game
from mototeach.games.library import Library
from mototeach.games.mille_bornes import MilleBornes
from mototeach.games.moto_masters import MotoMasters
from mototeach.learn.lessons.lesson import lessons
from mototeach.learn.puzzles.puzzle import SEEDS, Kind
from mototeach.moto.building import rows_to_add
from mototeach.moto.track import BUILT_IN, Track, load_track
from mototeach.store.drafts import Draft, draft_ids, share
from mototeach.ui.classroom.pupil import MOST_CELLS
from mototeach.ui.lab.wording import WORDS
from mototeach.ui.puzzles.wording import kind_icon, kind_name
from mototeach.ui.race.names import track_name
from mototeach.ui.words import N_, _

TABS = {
    "lesson": N_("Lessons"),
    "exit": N_("Exit questions"),
    "play": N_("Games"),
    "practise": N_("Practice"),
    "lab": N_("Lab"),
    "vote": N_("Vote"),
    "pool": N_("Pool rolls"),
    "same-dice": N_("Same dice"),
    "table": N_("Tables"),
}
ABOUT = {
    "vote": N_("Everybody answers in secret. Then you show the votes, and the answer."),
    "pool": N_("Everybody’s rolls, real dice too, grow one chart."),
    "same-dice": N_("All race the computer with the same dice. Then you compare their choices."),
    "table": N_("Pupils play each other, each on their own device. The computer fills the gaps."),
}
_OWN_TRACKS = 6


class Offer(NamedTuple):
    title: str
    icon: str
    send: Callable[[Sequence[str]], None]
    """It takes the chosen pupils. None chosen means all."""


class Offers:
    def __init__(self, library: Library, room: Room, seats: int) -> None:
        self._library, self._room, self._seats = library, room, seats

    def under(self, tab: str) -> list[Offer]:
        return getattr(self, "_" + tab.replace("-", "_"))()  # type: ignore[no-any-return]

    def _link(self, title: str, icon: str, **link: str) -> Offer:
        return Offer(title, icon, partial(self._room.send_link, link))

    def _together(self, title: str, icon: str, kind: str, **about: str) -> Offer:
        return Offer(title, icon, partial(together.begin, self._room, kind, about))

    def _on_track(self, track: Track, offer: Callable[..., Offer]) -> Offer:
        """A shared copy is never deleted, so none is made until the track is sent."""

        def send(chosen: Sequence[str]) -> None:
            key = next((name for name in BUILT_IN if load_track(name) == track), None)
            key = key or share(self._library.database, "track", str(track))
            offer(track_name(track), "flag", track=key).send(chosen)

        return Offer(track_name(track), "flag", send)

    def _lesson(self) -> list[Offer]:
        return [
            self._link(f"{n}. {_(one.title)}", one.icon, activity="lesson", number=str(n))
            for n, one in lessons().items()
            if not one.needs_code
        ]

    def _exit(self) -> list[Offer]:
        link = {"activity": "lesson", "part": "exit-1"}
        return [
            self._link(f"{n}. {_(one.title)}", one.icon, number=str(n), **link)
            for n, one in lessons().items()
        ]

    def _play(self) -> list[Offer]:
        race = partial(self._link, activity="race")
        races = [self._on_track(track, race) for track in self._tracks()]
        cards = self._link(_("Mille Bornes"), "green_light", activity="cards")
        workshop = self._link(_("Workshop"), "hammer", activity="workshop")
        return [self._link(_("Free choice"), "house", **FREE_PLAY), *races, cards, workshop]

    def _practise(self) -> list[Offer]:
        mix = {"kind": Kind.MOVES.value, "mixed": "yes"}
        return [
            self._link(_("Learn to play"), "finger", activity="tutorial"),
            self._link(_("A mix"), "jigsaw", activity="puzzles", **mix),
            *(
                self._link(kind_name(k), kind_icon(k), activity="puzzles", kind=k.value)
                for k in Kind
            ),
        ]

    def _lab(self) -> list[Offer]:
        return [
            self._link(_(words.title), words.icon, activity="lab", experiment=name)
            for name, words in WORDS.items()
        ]

    def _vote(self) -> list[Offer]:
        fresh = self._together(_("A fresh position"), "shield", "vote", seed=str(choice(SEEDS)))
        return [fresh] + [
            self._together(f"{n}. {_(one.title)}", one.icon, "vote", number=str(n), part="guess")
            for n, one in lessons().items()
        ]

    def _pool(self) -> list[Offer]:
        return [
            self._together(_(WORDS[name].title), WORDS[name].icon, "pool", experiment=name)
            for name in together.POOLED
        ]

    def _same_dice(self) -> list[Offer]:
        race = partial(self._together, kind="same-dice", activity="race", seed=str(fresh_seed()))
        return [self._on_track(track, race) for track in self._tracks()]

    def _table(self) -> list[Offer]:
        def race_on(track: Track) -> Callable[[list[str]], Game]:
            return lambda players: MotoMasters(track=track, players=players)

        cards = partial(self._lay, lambda players: MilleBornes(players=players))
        return [Offer(_("Mille Bornes"), "green_light", cards)] + [
            Offer(track_name(track), "flag", partial(self._lay, race_on(track)))
            for track in self._tracks()
            if len(track.lanes) >= self._seats
        ]

    def _lay(self, new_game: Callable[[list[str]], Game], chosen: Sequence[str]) -> None:
        room = self._room
        pupils = [room.pupils[pupil_id] for pupil_id in chosen] or room.here
        room.send(lay_tables(self._library, pupils, self._seats, new_game))

    def _tracks(self) -> list[Track]:
        """Ours, and the latest from the workshop that can be raced."""
        database, own = self._library.database, list[Track]()
        for draft_id in draft_ids(database, None)[: 3 * _OWN_TRACKS]:
            with suppress(BadInput):
                draft = Draft.stored(database, draft_id, "")
                if draft.kind == "track":
                    own.append(Track.parse(draft.text))
        fit = [track for track in own if len(track.cells) <= MOST_CELLS and not rows_to_add(track)]
        return [*map(load_track, BUILT_IN), *fit[:_OWN_TRACKS]]
