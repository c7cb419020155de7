"""What the teacher and the projector call a thing that is sent."""

from contextlib import suppress

from mototeach.classroom.register import Link, Sending
from mototeach.core.catalogues import N_, _
from mototeach.core.errors import BadInput
from mototeach.core.verbatim import unstressed
from mototeach.games.home_made import track_for
from mototeach.learn.lessons.courses import lesson_for
from mototeach.store.database import Database
from mototeach.ui.lessons import words
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import ACTIVITIES

TABS = {
    "lesson": N_("Lessons"),
    "exit": N_("Exit questions"),
    "own": N_("Your questions"),
    "play": N_("Games"),
    "practise": N_("Practice"),
    "puzzle": N_("One puzzle"),
    "lab": N_("Lab"),
    "vote": N_("Vote"),
    "pool": N_("Pool rolls"),
    "same-dice": N_("Same dice"),
    "table": N_("Tables"),
}


def title_and_icon(database: Database, about: Link) -> tuple[str, str]:
    if "set" in about:
        lesson = lesson_for(database, about)
        asked = words.as_a_vote(lesson.part(about["part"])) if "part" in about else ""
        return unstressed(asked) or words.heading(lesson), lesson.icon
    if "track" in about:
        return track_name(track_for(database, about["track"])), "flag"
    # A vote and a pool name no activity, but are made of a lesson's question or an experiment.
    source = "lesson" if "number" in about else "lab" if "experiment" in about else ""
    if activity := ACTIVITIES.get(about.get("activity", source)):
        return activity.describe(about)
    return (_("A fresh position"), "shield") if "seed" in about else (_("Free choice"), "house")


def heading(database: Database, sending: Sending) -> str:
    if sending.kind == "rest":
        return ""
    tab = "exit" if sending.kind == "link" and "part" in sending.about else sending.kind
    title = ""
    # A restored class may name a track or a puzzle that is not here. Its pages must still open.
    with suppress(BadInput, KeyError, ValueError):
        title = title_and_icon(database, sending.about)[0] if sending.about or tab == "link" else ""
    return ": ".join(filter(None, (_(TABS[tab]) if tab in TABS else "", title)))
