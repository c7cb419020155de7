"""All that is stored about a class and its pupils."""

import hashlib
import secrets
import time
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool

from mototeach.core.dice import fresh_seed
from mototeach.core.models import Integer, Model
from mototeach.store.tables import fresh_id

ANIMALS = 20
MAX_PUPILS = 3 * ANIMALS
"""Each animal comes plain, in a crown and in a cap."""
MAX_DEVICES = 200
MAX_CLASSES = 30
MAX_AT_A_TABLE = 4
LONGEST_NAME = 60

Link = dict[str, str]

Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Animal = Annotated[Integer, Field(ge=0, lt=MAX_PUPILS)]
Time = Annotated[float, Field(ge=0, le=32_503_680_000)]
"""Seconds since 1970, up to the year 3000."""


def hash_of(secret: str) -> str:
    """What the store knows of a device. It cannot be used to pass for that device."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


Stage = Literal["hidden", "counted", "revealed"]
SendingKind = Literal["rest", "link", "table", "vote", "pool", "same-dice"]


class _Changing(Model):
    def replace(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Sending(_Changing):
    """One thing that the teacher sent once. All work and every answer names its `number`."""

    number: Annotated[Integer, Field(ge=0, lt=2**31)]
    kind: SendingKind
    about: Link = Field(default_factory=dict)
    at: Time = Field(default_factory=time.time)
    seed: Integer = Field(default_factory=fresh_seed)
    stage: Stage = "hidden"
    round: Integer = 0
    steps: tuple[Integer, Integer] | None = None
    """The first and the last step of a lesson that pupils are kept to, from 0."""

    @property
    def is_together(self) -> bool:
        """Whether the projector shows it."""
        return self.kind in ("vote", "pool", "same-dice")

    @property
    def is_free_choice(self) -> bool:
        return self.kind == "link" and not self.about


class Work(_Changing):
    """What one pupil has made of one sending."""

    place: Link = Field(default_factory=dict)
    """Where the pupil is."""
    home: Link = Field(default_factory=dict)
    """Where the pupil has got to in the task itself. With none, the task begins."""
    seat: Annotated[Integer, Field(ge=0, lt=MAX_AT_A_TABLE)] | None = None
    votes: dict[int, int] = Field(default_factory=dict)
    """The option, by round."""
    guess: str = ""
    tries: Integer = 0
    real_rolls: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()

    @property
    def game(self) -> str:
        return self.home.get("game", "")


class Pupil(_Changing):
    id: str = Field(default_factory=fresh_id)
    animal: Animal
    name: Name = ""
    """Only if the teacher gave one."""
    settings: Link = Field(default_factory=dict)
    sending: Integer = 0
    device: str = ""
    left_at: str = ""
    """The device that the pupil gave to the next child."""
    seen: float = 0
    """It is 0 while no device can be known as hers, as after a restore or at a new address."""

    @property
    def level(self) -> int:
        return int(self.settings.get("level", 1))


class ClassInfo(_Changing):
    id: str = Field(default_factory=fresh_id)
    name: Name
    code: str
    ticket: str = Field(default_factory=lambda: secrets.token_urlsafe(9))
    """In the QR code, in place of `code`. It is too long to guess, so it needs no rate limit."""
    is_open: StrictBool = True
    is_paused: StrictBool = False
    excused: tuple[str, ...] = ()
    """The pupils who were sent something during the pause."""
    seconds_left: float | None = None
    sending: Integer = 0
    """For those who join later."""
    shown: Integer = 0
    """The sending that the teacher last turned to."""
    devices: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    """This computer's own, when the class last ran."""
    language: str = ""
    """For pupils who have chosen none. Without it, each device speaks its own."""
    restored: Time | None = None
    """When it was made from a backup, if it was."""
