"""What the teacher and the projector call a thing that is sent."""

from mototeach.classroom.register import Link, Sending
from mototeach.core.catalogues import N_, _
from mototeach.games.home_made import track_for
from mototeach.learn.lessons.lesson import lesson_numbered
from mototeach.learn.puzzles.puzzle import Kind
from mototeach.store.database import Database
from mototeach.ui.lab.wording import WORDS
from mototeach.ui.puzzles.wording import kind_icon, kind_name
from mototeach.ui.race.names import track_name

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
_PLAIN = {
    "": (N_("Free choice"), "house"),
    "cards": (N_("Mille Bornes"), "green_light"),
    "workshop": (N_("Workshop"), "hammer"),
    "tutorial": (N_("Learn to play"), "finger"),
    "puzzles": (N_("A mix"), "jigsaw"),
}


def title_and_icon(database: Database, about: Link) -> tuple[str, str]:
    if "track" in about:
        return track_name(track_for(database, about["track"])), "flag"
    if "number" in about:
        lesson = lesson_numbered(about["number"])
        return f"{lesson.number}. {_(lesson.title)}", lesson.icon
    if "experiment" in about:
        return _(WORDS[about["experiment"]].title), WORDS[about["experiment"]].icon
    if "kind" in about and "mixed" not in about:
        return kind_name(Kind(about["kind"])), kind_icon(Kind(about["kind"]))
    if "seed" in about:
        return _("A fresh position"), "shield"
    title, icon = _PLAIN[about.get("activity", "")]
    return _(title), icon


def heading(database: Database, sending: Sending) -> str:
    if sending.kind == "rest":
        return ""
    tab = "exit" if sending.kind == "link" and "part" in sending.about else sending.kind
    title = title_and_icon(database, sending.about)[0] if sending.about or tab == "link" else ""
    return ": ".join(filter(None, (_(TABS[tab]) if tab in TABS else "", title)))
