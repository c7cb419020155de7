"""What the six kinds share: a track with riders on it, a child's work, and steps of reasoning."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from mototeach.core.errors import BadInput
from mototeach.core.models import Model
from mototeach.learn.logic.roads import Ride
from mototeach.moto.positions import one_rider_each, track_text
from mototeach.moto.track import Track, cell_named

MAX_CELLS = 30
MAX_DICE = 6
MAX_ANSWERS = 20_000

Cell = Annotated[str, AfterValidator(cell_named)]
Cells = Annotated[tuple[Cell, ...], Field(max_length=MAX_CELLS)]


class Kind(StrEnum):
    """Links and stored answers hold these values."""

    MUST = auto()
    PLAN = auto()
    JAM = auto()
    BACK = auto()
    FOG = auto()
    WALL = auto()


class Key(NamedTuple):
    kind: Kind
    hardness: int
    seed: int


class Work(NamedTuple):
    """How far a child has got."""

    rides: tuple[Ride, ...] = ()
    placed: frozenset[str] = frozenset()
    crossed: frozenset[str] = frozenset()


class Reason(Enum):
    # The child's work leads to no answer.
    GO_BACK = auto()
    WRONG_MARK = auto()
    # must
    CASES = auto()
    STAYS = auto()
    VERDICT = auto()
    # plan
    KEEP = auto()
    NO_MOVE = auto()
    DEAD_END = auto()
    WRONG_CELL = auto()
    RIDE = auto()
    # jam
    WAITS = auto()
    SUPPOSE = auto()
    SHUTS_IN = auto()
    JAMS = auto()
    GOES = auto()
    # back
    CAME_FROM = auto()
    NOT_THIS = auto()
    STARTED = auto()
    # fog and wall
    KEPT_FREE = auto()
    NEEDED = auto()
    NONE_SPARE = auto()
    EMPTY_BY_MANY = auto()
    TAKEN_BY_MANY = auto()
    ONLY_LEFT = auto()
    FREE_CHOICE = auto()
    # What came of a child's try. No chain has these.
    RODE = auto()
    STOPPED = auto()
    OUT_OF_REACH = auto()
    STUCK = auto()
    MISSED = auto()
    NO_SUSPECT = auto()
    WRONG_SUSPECT = auto()
    EXCEPTION = auto()
    ONE_MORE = auto()
    BROKEN = auto()
    ALL_PLACED = auto()
    NOT_MIGHT = auto()
    # Her work is complete, and only the button is left.
    READY_TO_CHECK = auto()
    ALL_FOUND = auto()


class Step(NamedTuple):
    """One link of a chain of reasoning, with what its picture needs."""

    reason: Reason
    work: Work
    """The board as the step finds it."""
    about: tuple[int, ...] = ()
    """The dice that it speaks of, or the riders or the clues by their places in the puzzle."""
    rides: tuple[Ride, ...] = ()
    out: tuple[str, ...] = ()
    """The cells that it rules out."""
    maybe: tuple[str, ...] = ()
    """The cells that it leaves possible."""
    tap: str = ""
    """The cell that it settles on."""


class Puzzle(Model):
    kind: Kind
    track: Annotated[str, BeforeValidator(track_text)]
    others: Cells = ()

    @property
    def course(self) -> Track:
        return Track.parse(self.track)

    @property
    @abstractmethod
    def rolls(self) -> tuple[int, ...]:
        """Every face that it uses."""

    @abstractmethod
    def check(self) -> None:
        """Raises unless it is well formed."""

    @abstractmethod
    def answers(self) -> list[Any]:
        """Every one, in order, as plain data."""

    @abstractmethod
    def chain(self, work: Work) -> Iterator[Step]:
        """The reasoning from there to an answer. The puzzle must have one."""

    def _check_riders(self, *cells: str) -> None:
        one_rider_each(self.course, [*cells, *self.others])

    def _check_empty(self, key: str, cells: tuple[str, ...], riders: Iterable[str] = ()) -> None:
        for cell in map(self.course.find, cells):
            if cell in (*self.others, *riders):
                raise BadInput("“{key}” has {cell}, where a rider stands.", key=key, cell=cell)
            if cells.count(cell) > 1:
                raise BadInput("“{key}” has {cell} twice.", key=key, cell=cell)


def check_answers(count: int) -> None:
    if count > MAX_ANSWERS:
        raise BadInput(
            "This puzzle has {count} answers. The limit is {limit}.",
            count=count,
            limit=MAX_ANSWERS,
        )
