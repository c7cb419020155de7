"""Loads what the first pupil to need it would make everybody wait for."""

from importlib import import_module

from mototeach.core.catalogues import in_every_language
from mototeach.files.text import decode
from mototeach.learn.lessons.courses import lessons
from mototeach.moto.track import BUILT_IN, load_track
from mototeach.ui.stage.markup import compile_all


def warm_up() -> None:
    compile_all()
    lessons()
    for name in BUILT_IN:
        load_track(name)
    decode("Łódź".encode("cp1250"))
    import_module("openpyxl")
    in_every_language("Lesson")
