"""Keeps the table of activities, which Home, links, `mt.activity` and a class all read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from mototeach.core.catalogues import _
from mototeach.core.errors import BadInput, excerpt
from mototeach.core.models import Model, checked
from mototeach.ui.stage.page import Link, Page, Screen

_M = TypeVar("_M", bound=Model)


@dataclass(frozen=True, kw_only=True)
class Activity:
    name: str
    """Its name in the link `?activity=name`."""
    open: Callable[[Page, Link], Screen]
    options: tuple[str, ...] = ()
    """What else its link may say, and `mt.activity` takes."""
    title: str = ""
    icon: str = ""
    blurb: str = ""
    """A few words for its tile on the home screen. Without them, it has no tile."""
    sends: Mapping[str, Callable[[], Iterable[Link]]] = field(default_factory=dict)
    """The options of each link that a class may be sent, by the tab of the teacher's dialog."""
    name_part: Callable[[Link], tuple[str, str] | None] = lambda link: None
    """Gives the title and the icon of what a link's options choose, such as one lesson."""
    is_progress: Callable[[Link, Link], bool] = lambda sent, place: False
    """Whether a place is within the task that was sent, so that a pupil's Home leads back to it."""

    def describe(self, link: Link) -> tuple[str, str]:
        return self.name_part(link) or (_(self.title), self.icon)


ACTIVITIES: dict[str, Activity] = {}


def register(*activities: Activity) -> None:
    ACTIVITIES.update((activity.name, activity) for activity in activities)


def open_activity(page: Page, name: str, link: Link) -> Screen:
    if name.lower() not in ACTIVITIES:
        raise BadInput("This MotoTeach has no activity called “{name}”.", name=excerpt(name))
    return ACTIVITIES[name.lower()].open(page, {**link, "activity": name.lower()})


def link_as(model: type[_M], link: Link) -> _M:
    """Checks the options of a link that the model knows, and ignores the rest."""
    return checked(model, {key: link[key].lower() for key in model.model_fields if link.get(key)})
