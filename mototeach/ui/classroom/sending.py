"""What a teacher can send, and how each thing reaches the pupils."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from secrets import choice
from typing import NamedTuple

from mototeach.classroom import tasks, together
from mototeach.classroom.register import Link, SendingKind
from mototeach.classroom.room import Room
from mototeach.classroom.tables import lay_tables
from mototeach.core.catalogues import N_, _
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.core.verbatim import unstressed
from mototeach.core.worker_cache import WorkerCache
from mototeach.games.library import Library
from mototeach.learn.lessons.courses import lessons, shared_link
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.writing import WrittenSet
from mototeach.learn.puzzles.puzzle import SEEDS
from mototeach.learn.tutorial.book import book_in
from mototeach.moto.building import rows_to_add
from mototeach.moto.track import BUILT_IN, Track, load_track
from mototeach.store.drafts import latest_texts, share
from mototeach.ui.classroom.titles import title_and_icon
from mototeach.ui.classroom.viewer import MAX_CELLS
from mototeach.ui.lessons import words
from mototeach.ui.play.games import games
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import ACTIVITIES

ABOUT = {
    "own": N_("Send a whole set, or one question as a vote. What pupils hand in is here too."),
    "puzzle": N_("Everybody gets the same one. The projector shows it, and then the reasoning."),
    "vote": N_("Everybody answers in secret. Then you show the votes, and the answer."),
    "pool": N_("Everybody’s rolls, real dice too, grow one chart."),
    "same-dice": N_("All race the computer with the same dice. Then you compare their choices."),
    "table": N_("Pupils play each other, each on their own device. The computer fills the gaps."),
}
_OWN_TRACKS, _OWN_SETS = 6, 40
_LETTERS_IN_A_TAP = 20_000
"""How much new text of sets one tap reads itself. The workers read the rest."""
_LETTERS_A_PUZZLE = 4000
"""A hard puzzle takes as long to make as this much text does to read."""


class Offer(NamedTuple):
    title: str
    icon: str
    send: Callable[[Sequence[str]], object]
    """It takes the chosen pupils. None chosen means all."""
    is_heading: bool = False


class Offers:
    def __init__(self, library: Library, room: Room, seats: int) -> None:
        self._library, self._room, self._seats = library, room, seats
        self.is_waiting = False
        """Whether the workers are still reading sets that `under` would have listed."""

    def under(self, tab: str) -> list[Offer]:
        """The class's own offers, and those of every activity."""
        listed = [
            self._offer("table" if tab == "table" else "link", activity=name, **link)
            for name, activity in ACTIVITIES.items()
            if tab in activity.sends
            for link in activity.sends[tab]()
        ]
        match tab:
            case "play":
                return [self._offer(), *self._on_tracks("link"), *listed]
            case "table":
                return [*listed, *self._on_tracks("table", self._seats)]
            case "same-dice":
                return self._on_tracks("same-dice", seed=str(fresh_seed()))
            case "own":
                return [offer for lesson in self._sets() for offer in self._of_a_set(lesson)]
            case "pool":
                return [self._offer("pool", experiment=name) for name in together.POOLED]
            case "vote":
                asked = ((n, one.guess.name) for n, one in lessons().items() if one.guess)
                guesses = (self._offer("vote", number=str(n), part=name) for n, name in asked)
                return [self._offer("vote", seed=str(choice(SEEDS))), *guesses]
        return listed

    def _offer(self, how: SendingKind = "link", /, **about: str) -> Offer:
        send = self._lay if how == "table" else partial(tasks.send, self._room, how)
        return Offer(*title_and_icon(self._library.database, about), partial(send, about))

    def _on_tracks(self, how: SendingKind, lanes: int = 2, **about: str) -> list[Offer]:
        """Offers each track that is wide enough. Its shared copy is made only when it is sent."""

        def send(track: Track, chosen: Sequence[str]) -> None:
            key = next((name for name in BUILT_IN if load_track(name) == track), None)
            key = key or share(self._library.database, "track", str(track))
            self._offer(how, activity="race", track=key, **about).send(chosen)

        wide = (track for track in self._tracks() if len(track.lanes) >= lanes)
        return [Offer(track_name(track), "flag", partial(send, track)) for track in wide]

    def _of_a_set(self, lesson: Lesson) -> Iterator[Offer]:
        """The whole, and then each question as a vote."""

        def send(how: SendingKind, about: Link, chosen: Sequence[str]) -> None:
            link = shared_link(self._library.database, lesson)
            tasks.send(self._room, how, about | link, chosen)

        whole = partial(send, "link", {"activity": "lesson"})
        yield Offer(words.heading(lesson), lesson.icon, whole, is_heading=True)
        for number, part in enumerate(lesson.parts, start=1):
            if part.options and part.kind != "answer":
                title = _("Vote") + f" {number}: " + unstressed(words.as_a_vote(part))
                yield Offer(title, "chart", partial(send, "vote", {"part": part.name}))

    def _sets(self) -> list[Lesson]:
        """Lists the latest that are ready, and the chapters in the tutorial's folder."""
        database, found = self._library.database, list[Lesson]()
        letters = waiting = 0
        for text in latest_texts(database, "set"):
            entry = _sendable_sets.entry(text)
            if not entry.is_known:
                letters += len(text) + _LETTERS_A_PUZZLE * text.lower().count("puzzle")
            if letters <= _LETTERS_IN_A_TAP or entry.poll():
                found += entry.get()
            else:
                waiting += 1
            if len(found) + waiting == _OWN_SETS:
                break
        self.is_waiting = waiting > 0
        if self.is_waiting:
            return []  # A list that grew would move under the teacher's finger.
        return found + [one for one in book_in(database.path.parent).chapters if one.is_own]

    def _lay(self, about: Link, chosen: Sequence[str]) -> None:
        new_game = partial(games()[about["activity"]].new, self._library.database, about)
        lay_tables(self._library, self._room, about, self._seats, new_game, chosen)

    def _tracks(self) -> list[Track]:
        """Ours, and the latest from the workshop that can be raced."""
        own = list[Track]()
        for text in islice(latest_texts(self._library.database, "track"), 3 * _OWN_TRACKS):
            with suppress(BadInput):
                own.append(Track.parse(text))
        fit = [track for track in own if len(track.cells) <= MAX_CELLS and not rows_to_add(track)]
        return [*map(load_track, BUILT_IN), *fit[:_OWN_TRACKS]]


def _read_if_sendable(text: str) -> list[Lesson]:
    """Reads a draft's set. The list is empty if it needs mending, or has not been handed in."""
    with suppress(BadInput):
        if not (written := WrittenSet(text)).is_kept_back:
            return [written.lesson()]
    return []


_sendable_sets = WorkerCache(_read_if_sendable, maxsize=1024)
