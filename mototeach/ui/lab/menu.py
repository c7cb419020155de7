"""The list of experiments, and the links to them."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from mototeach.core.dice import FACES, fresh_seed
from mototeach.core.errors import BadInput, excerpt
from mototeach.core.models import Integer, Model, checked
from mototeach.learn.lab.bench import EXPERIMENTS, MOST_REAL_ROLLS, MOST_TRIES, Bench
from mototeach.learn.lab.races import OwnTournament
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.lab.wording import WORDS
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen


class _Link(Model):
    seed: Annotated[Integer, Field(ge=0, lt=2**63)] = Field(default_factory=fresh_seed)
    guess: str = ""
    tries: Annotated[Integer, Field(ge=0, le=MOST_TRIES)] = 0
    rolls: str = ""
    answered: bool = False


def open_lab(page: Page, query: Mapping[str, str]) -> Screen:
    name = query.get("experiment", "").lower().replace("_", "-").replace(" ", "-")
    if not name:
        return LabMenu(page)
    _require("experiment", name, list(EXPERIMENTS))
    link = checked(_Link, {key: query[key] for key in _Link.model_fields if query.get(key)})
    experiment = EXPERIMENTS[name]
    if link.guess:
        _require("guess", link.guess, list(experiment.guesses))
    faces = [mark for mark in link.rolls if mark not in " ,;()[]"]
    if len(faces) > MOST_REAL_ROLLS:
        raise BadInput("The limit is {limit} real rolls.", limit=MOST_REAL_ROLLS)
    if faces and not experiment.takes_real_dice:
        raise BadInput("This experiment takes no real rolls.")
    for face in faces:
        _require("rolls", face, list(map(str, FACES)))
    rolls = list(map(int, faces))
    bench = Bench(name, link.seed, link.guess, link.tries, rolls, is_answered=link.answered)
    return ExperimentScreen(page, bench, lambda: page.go_to(LabMenu(page)))


def open_tournament(page: Page, query: Mapping[str, str], players: object) -> Screen:
    link = checked(_Link, {"seed": query["seed"]} if "seed" in query else {})
    bench = Bench("tournament", link.seed, own=OwnTournament(players))
    return ExperimentScreen(page, bench, lambda: page.go_to(LabMenu(page)))


def _require(key: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise BadInput(
            "“{key}” cannot be {value}. Choose from {choices}.",
            key=key,
            value=excerpt(repr(value)),
            choices=", ".join(choices),
        )


class LabMenu(LearningScreen):
    def scene(self) -> Scene:
        return Scene(render("lab/menu.html", screen=self, words=WORDS), query={"activity": "lab"})

    def on_experiment(self, name: str) -> None:
        self.page.go_to(open_lab(self.page, {"experiment": name}))
