"""Memory never runs ahead of a transaction that failed."""

from contextlib import contextmanager

import pytest

from mototeach.core.errors import StoreError
from mototeach.learn.lessons.session import LessonSession


@contextmanager
def failing(database):
    with pytest.raises(StoreError), database.transaction():
        yield
        raise StoreError("The disk is full.")


def test_a_room_forgets_what_was_not_stored(day):
    (fox,) = day.pupils(1)
    day.send("vote", "2.")
    room, viewer = day.room, fox.page.viewer

    def held():
        return room.info, room.pupils, room.assignments, set(room.seating.presence), viewer.state

    before = held()
    with failing(room.database):
        room.change_state(viewer.pupil, viewer.assignment, votes={0: 1})
        room.store(room.info.replace(name="New"), assignments=[viewer.assignment.replace(round=1)])
        room.add_pupils([""])
    assert held() == before


def test_a_sitting_forgets_what_was_not_stored_and_goes_on(day):
    (fox,) = day.pupils(1)
    day.send("lesson", "2.")
    session, database = fox.page.screen.session, day.room.database
    with failing(database):
        session.turn_to(3)
        session.note("answer", session.lesson.guess.name, 1)
    assert (session.at, session.reached) == (0, range(1))
    assert session.answer(session.lesson.guess) is None
    session.turn_to(1)
    assert LessonSession.stored_in(database, session.id).at == 1
