"""Loads what the first pupil to need it would make everybody wait for."""

from contextlib import suppress
from importlib import import_module

from mototeach.classroom.school import School
from mototeach.core.catalogues import in_every_language
from mototeach.core.errors import BadInput
from mototeach.learn.lessons.courses import earlier_editions, lesson_for, lessons
from mototeach.learn.tutorial.book import built_in
from mototeach.moto.track import BUILT_IN, load_track
from mototeach.ui.stage.markup import compile_all


def warm_up() -> None:
    """Loads the templates, lessons, tracks, catalogues and libraries that taps will need."""
    compile_all()
    lessons()
    earlier_editions()
    built_in()
    for name in BUILT_IN:
        load_track(name)
    import_module("openpyxl")
    in_every_language("Lesson")


def read_sent_sets(school: School) -> None:
    """Works out the keys of the sets that pupils will come back to after a restart."""
    for room in school.rooms.values():
        for number in {room.info.sending, *(pupil.sending for pupil in room.pupils.values())}:
            if (assignment := room.assignment(number)).set_id:
                with suppress(BadInput):  # Its pupils' pages will say what is wrong.
                    lesson_for(room.database, assignment.about)
