"""A device in a class, and the pupil who sits at it."""

from collections.abc import Iterator

from mototeach.classroom.register import Pupil, Sending, Work, hash_of
from mototeach.classroom.room import Presence, Room
from mototeach.classroom.school import School
from mototeach.core.catalogues import _
from mototeach.core.errors import BadInput, MotoTeachError
from mototeach.learn.progress import AnyAnswer, SetAnswer
from mototeach.learn.tutorial.book import book_in
from mototeach.moto.track import Track
from mototeach.ui.stage import Link, Screen, Viewer

MAX_CELLS = 600
"""A longer track's tables would hold everybody up."""


class PupilViewer(Viewer):
    def __init__(self, school: School, secret: str, address: str, languages: str = "") -> None:
        """`secret` is the device's."""
        super().__init__(languages, is_local=False, may_teach=False)
        self.school, self.secret, self.device, self.remote = (
            school,
            secret,
            hash_of(secret),
            address,
        )
        self.seat: tuple[Room, str] | None = None

    @property
    def room(self) -> Room:
        assert self.seat is not None
        return self.seat[0]

    @property
    def pupil(self) -> Pupil:
        assert self.seat is not None
        return self.room.pupils[self.seat[1]]

    @property
    def presence(self) -> Presence:
        return self.room.present[self.pupil.id]

    @property
    def sending(self) -> Sending:
        return self.room.sending(self.pupil.sending)

    @property
    def work(self) -> Work:
        return self.room.work(self.pupil)

    @property
    def may_roam(self) -> bool:
        return self.sending.is_free_choice

    def may_open(self, link: Link) -> bool:
        return self.may_roam or link == self.sending.about

    @property
    def steps_allowed(self) -> range | None:
        steps = self.sending.steps
        return range(steps[0], steps[1] + 1) if steps else None

    @property
    def _teachers_sets(self) -> Iterator[str | None]:
        yield from (sent.about.get("set") for sent in reversed(self.room.sendings.values()))
        yield from (one.link.get("set") for one in book_in(self.progress.folder).chapters)

    def hand_in(self, answer: AnyAnswer) -> None:
        if isinstance(answer, SetAnswer) and answer.set not in self._teachers_sets:
            return  # Her own questions, or a friend's, say nothing of what she has learnt.
        self.room.mark(self.pupil, self.sending, answer)

    def allow_track(self, track: Track | None) -> None:
        if track and len(track.cells) > MAX_CELLS:
            raise BadInput("In a class, a track has at most {limit} cells.", limit=MAX_CELLS)

    def explain(self, error: MotoTeachError) -> str:
        if error is self.school.library.database.trouble:
            return _("That could not be saved. Please tell your teacher.")
        return super().explain(error)


class PupilScreen(Screen):
    viewer: PupilViewer
