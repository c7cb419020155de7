"""Lists the experiments, and opens the one that a link names."""

from typing import Annotated

from pydantic import Field

from mototeach.core.catalogues import N_, _
from mototeach.core.dice import FACES, fresh_seed
from mototeach.core.errors import BadInput, not_among
from mototeach.core.models import Integer, Model, checked
from mototeach.learn.lab.bench import EXPERIMENTS, MAX_REAL_ROLLS, MAX_TRIES, Bench
from mototeach.learn.lab.races import OwnTournament
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.lab.words import WORDS
from mototeach.ui.stage import Activity, Link, MenuScreen, Page, Scene, Screen, action, link_as


class _Link(Model):
    seed: Annotated[Integer, Field(ge=0, lt=2**63)] = Field(default_factory=fresh_seed)
    guess: str = ""
    tries: Annotated[Integer, Field(ge=0, le=MAX_TRIES)] = 0
    rolls: str = ""
    answered: bool = False


def open_lab(page: Page, query: Link) -> Screen:
    name = query.get("experiment", "").lower().replace("_", "-").replace(" ", "-")
    if not name:
        return LabMenu(page)
    _require("experiment", name, list(EXPERIMENTS))
    link = link_as(_Link, query)
    experiment = EXPERIMENTS[name]
    if link.guess:
        _require("guess", link.guess, list(experiment.guesses))
    faces = [char for char in link.rolls if char not in " ,;()[]"]
    if len(faces) > MAX_REAL_ROLLS:
        raise BadInput("The limit is {limit} real rolls.", limit=MAX_REAL_ROLLS)
    if faces and not experiment.takes_real_dice:
        raise BadInput("This experiment takes no real rolls.")
    for face in faces:
        _require("rolls", face, list(map(str, FACES)))
    rolls = list(map(int, faces))
    bench = Bench(name, link.seed, link.guess, link.tries, rolls, is_answered=link.answered)
    return ExperimentScreen(page, bench)


def open_tournament(page: Page, query: Link, players: object) -> Screen:
    link = checked(_Link, {"seed": query["seed"]} if "seed" in query else {})
    return ExperimentScreen(page, Bench("tournament", link.seed, own=OwnTournament(players)))


def _require(key: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise not_among(key, value, choices)


class LabMenu(MenuScreen):
    @property
    def address(self) -> dict[str, str]:
        return {"activity": "lab"}

    def scene(self) -> Scene:
        return Scene(self.html("lab/menu.html", words=WORDS))

    @action
    def on_experiment(self, name: str) -> None:
        self.page.go_to(open_lab(self.page, {"experiment": name}))


def _title_and_icon(link: Link) -> tuple[str, str]:
    words = WORDS[link["experiment"]]
    return _(words.title), words.icon


LAB = Activity(
    name="lab",
    open=open_lab,
    options=("experiment", "seed", "guess", "tries", "rolls"),
    title=N_("Lab"),
    icon="flask",
    blurb=N_("Guess, then test"),
    sends={"lab": lambda: [{"experiment": name} for name in WORDS]},
    name_part=_title_and_icon,
    is_progress=lambda sent, place: place.get("experiment") == sent["experiment"],
)
