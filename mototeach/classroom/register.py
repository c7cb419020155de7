"""All that is stored about a class and its pupils."""

import hashlib
import secrets
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from mototeach.reading import Model, Whole

ANIMALS = 20
MOST_PUPILS = 3 * ANIMALS
"""Each animal comes plain, in a crown and in a cap."""
MOST_DEVICES = 200
MOST_CLASSES = 30
LONGEST_NAME = 60

Link = dict[str, str]
FREE_PLAY: Link = {}
REST: Link = {"activity": "rest"}

Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Animal = Annotated[Whole, Field(ge=0, lt=MOST_PUPILS)]


def fresh_id() -> str:
    return secrets.token_hex(16)


def mark_of(secret: str) -> str:
    """What the store knows of a device. It cannot be used to pass for that device."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


class Together(Model):
    """What the projector shows: a vote, a pooled experiment or a same-dice race."""

    id: str = Field(default_factory=fresh_id)
    kind: Literal["vote", "pool", "same-dice"]
    about: Link
    stage: Literal["hidden", "counted", "revealed"] = "hidden"
    round: Whole = 0


class Work(Model):
    """One pupil's share in it."""

    together: str = ""
    votes: dict[int, int] = Field(default_factory=dict)
    """The option, by round."""
    guess: str = ""
    tries: Whole = 0
    real_rolls: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()
    game: str = ""


class Pupil(Model):
    id: str = Field(default_factory=fresh_id)
    animal: Animal
    name: Name = ""
    """Only if the teacher gave one."""
    settings: Link = Field(default_factory=dict)
    task: Link = Field(default_factory=dict)
    """What the teacher sent."""
    place: Link = Field(default_factory=dict)
    """Where the pupil has got to. With none, the task begins."""
    device: str = ""
    seen: float = 0
    records: tuple[str, ...] = ()
    """The games and lessons that go when the pupil is deleted."""
    work: Work = Work()

    @property
    def level(self) -> int:
        return int(self.settings.get("level", 1))


class ClassInfo(Model):
    id: str = Field(default_factory=fresh_id)
    name: Name
    code: str
    ticket: str = Field(default_factory=lambda: secrets.token_urlsafe(9))
    """In the QR code, in place of `code`. It is too long to guess, so it needs no rate limit."""
    is_open: StrictBool = True
    is_paused: StrictBool = False
    ends_at: float | None = None
    task: Link = Field(default_factory=REST.copy)
    """For those who join later."""
    together: Together | None = None
    devices: tuple[str, ...] = ()
