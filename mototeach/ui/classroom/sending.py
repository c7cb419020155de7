"""What a teacher can send, and how each thing reaches the pupils."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from secrets import choice
from typing import NamedTuple

from mototeach.classroom import tasks, together
from mototeach.classroom.register import Link, SendingKind
from mototeach.classroom.room import Room
from mototeach.classroom.tables import lay_tables
from mototeach.core.catalogues import N_
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.games.cards import CardPlay
from mototeach.games.home_made import track_for
from mototeach.games.library import Library
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.learn.lessons.lesson import lessons
from mototeach.learn.puzzles.puzzle import SEEDS, Kind
from mototeach.mille.cards import STANDARD_DECK
from mototeach.moto.building import rows_to_add
from mototeach.moto.track import BUILT_IN, Track, load_track
from mototeach.store.drafts import Draft, draft_ids, share
from mototeach.ui.classroom.pupil import MOST_CELLS
from mototeach.ui.classroom.titles import title_and_icon
from mototeach.ui.lab.wording import WORDS
from mototeach.ui.race.names import track_name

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
    send: Callable[[Sequence[str]], object]
    """It takes the chosen pupils. None chosen means all."""


class Offers:
    def __init__(self, library: Library, room: Room, seats: int) -> None:
        self._library, self._room, self._seats = library, room, seats

    def under(self, tab: str) -> list[Offer]:
        return getattr(self, "_" + tab.replace("-", "_"))()  # type: ignore[no-any-return]

    def _offer(self, how: SendingKind = "link", /, **about: str) -> Offer:
        send = self._lay if how == "table" else partial(tasks.send, self._room, how)
        return Offer(*title_and_icon(self._library.database, about), partial(send, about))

    def _on_tracks(self, how: SendingKind, lanes: int = 2, **about: str) -> list[Offer]:
        """A shared copy is never deleted, so none is made until the track is sent."""

        def send(track: Track, chosen: Sequence[str]) -> None:
            key = next((name for name in BUILT_IN if load_track(name) == track), None)
            key = key or share(self._library.database, "track", str(track))
            self._offer(how, activity="race", track=key, **about).send(chosen)

        wide = (track for track in self._tracks() if len(track.lanes) >= lanes)
        return [Offer(track_name(track), "flag", partial(send, track)) for track in wide]

    def _lesson(self) -> list[Offer]:
        numbers = (str(n) for n, lesson in lessons().items() if not lesson.needs_code)
        return [self._offer(activity="lesson", number=number) for number in numbers]

    def _exit(self) -> list[Offer]:
        return [self._offer(activity="lesson", number=str(n), part="exit-1") for n in lessons()]

    def _play(self) -> list[Offer]:
        others = [self._offer(activity=name) for name in ("cards", "workshop")]
        return [self._offer(), *self._on_tracks("link"), *others]

    def _practise(self) -> list[Offer]:
        return [
            self._offer(activity="tutorial"),
            self._offer(activity="puzzles", kind=Kind.MOVES.value, mixed="yes"),
            *(self._offer(activity="puzzles", kind=kind.value) for kind in Kind),
        ]

    def _lab(self) -> list[Offer]:
        return [self._offer(activity="lab", experiment=name) for name in WORDS]

    def _vote(self) -> list[Offer]:
        fresh = self._offer("vote", seed=str(choice(SEEDS)))
        return [fresh, *(self._offer("vote", number=str(n), part="guess") for n in lessons())]

    def _pool(self) -> list[Offer]:
        return [self._offer("pool", experiment=name) for name in together.POOLED]

    def _same_dice(self) -> list[Offer]:
        return self._on_tracks("same-dice", seed=str(fresh_seed()))

    def _table(self) -> list[Offer]:
        return [self._offer("table", activity="cards"), *self._on_tracks("table", self._seats)]

    def _lay(self, about: Link, chosen: Sequence[str]) -> None:
        def new_game(players: list[str]) -> AnyPlay:
            if "track" not in about:
                return CardPlay.new(players=players, deck=STANDARD_DECK)
            track = track_for(self._library.database, about["track"])
            return RacePlay.new(track=str(track), players=players)

        lay_tables(self._library, self._room, about, self._seats, new_game, chosen)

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
