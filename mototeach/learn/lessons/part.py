"""One step of a lesson, a chapter or a teacher's own set: a sentence, and what to do about it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from mototeach.core.models import Integer, Model
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.pictures import Picture

Rule = Literal["short", "rider", "long", "safe"]
Ask = Literal["moves", "reach", "safe", "safer", "nearest", "playable", "unseen"]

MAX_OPTIONS = 6
LONGEST_TEXT = 240


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


Text = Annotated[str, BeforeValidator(_as_text), Field(max_length=LONGEST_TEXT)]
Names = Annotated[tuple[Text, ...], BeforeValidator(as_list), Field(max_length=10)]


class Cell(Model):
    """A step of the experiment in plain Python. Only the notebooks have it."""

    say: str = ""
    code: str
    solved: str = ""
    """For the teacher's copy, if the pupil has to change the code until it gives a tick."""


class Part(Model):
    """Our own texts may have blanks, which `figures` fills. A teacher's have none."""

    name: Text = ""
    """Keeps ticks and answers with this step when others are put before it."""
    kind: Literal[
        "look",
        "ask",
        "guess",
        "tally",
        "puzzle",
        "game",
        "do",
        "code",
        "answer",
        "pairs",
        "talk",
        "exit",
    ] = "ask"
    """A `guess` keeps its answer back. The `answer` asks it again after the experiment."""
    is_own: bool = False
    minutes: Annotated[Integer, Field(ge=0, le=90)] = 0
    skill: Skill | None = None
    say: Text = ""
    teach: Annotated[str, Field(max_length=600)] = ""
    """What the teacher says, asks or watches for."""
    picture: Picture = Picture()
    claims: tuple[str, ...] = ()
    """What Purple and Orange say."""
    ask: Ask | None = None
    """What the engine is to work out."""
    options: Annotated[Names, Field(max_length=MAX_OPTIONS)] = ()
    right: Text = ""
    """With options and none, it is an opinion."""
    then: Text = ""
    """The reason, which follows the answer."""
    wrong: Text = ""
    ideas: dict[str, Idea] = {}  # noqa: RUF012  (pydantic copies it)
    replies: dict[str, str] = {}  # noqa: RUF012
    """What the teacher says to a wrong option."""
    teaches: tuple[Rule, ...] = ()
    prompts: tuple[str, ...] = ()
    """What a pair does next."""
    counters: tuple[str, ...] = ()
    """What a pair cuts out."""
    count: Literal["faces", "higher", "safe", "stuck"] = "faces"
    rolls: int = 12
    link: dict[str, str] = {}  # noqa: RUF012
    """The activity of a `do`."""
    notes: tuple[str, ...] = ()
    """The columns in which a worksheet has the results of a `do` written down."""
    code: tuple[str, ...] = ()
    """A notebook's cells. Only the teacher's copy has them, unless this part is `code`."""
    prints: str = ""
    """The value of the last of those cells."""
    cell: tuple[Cell, ...] = ()

    @property
    def right_option(self) -> int | None:
        return self.options.index(self.right) if self.right else None

    @property
    def is_question(self) -> bool:
        """Whether a child has something to answer here, and not only to read or to try."""
        return bool(self.options) or self.kind == "puzzle" or self.is_one_step_puzzle

    @property
    def is_one_step_puzzle(self) -> bool:
        return self.is_own and "seed" in self.link

    @property
    def has_long_options(self) -> bool:
        """Whether a teacher's options need rows that grow, and would not fit under a chart."""
        return self.is_own and any(len(text) > 20 or "\n" in text for text in self.options)

    @property
    def is_opinion(self) -> bool:
        return bool(self.options) and not self.right

    @property
    def has_own_key(self) -> bool:
        """Whether its key is a teacher's word alone."""
        is_worked_out = self.ask or self.picture.puzzle or self.link
        return self.is_own and bool(self.right) and not is_worked_out

    @property
    def experiment(self) -> str:
        return self.link.get("experiment", "") if self.is_own else ""

    @property
    def texts(self) -> list[str]:
        own = [self.say, self.teach, self.then, self.wrong]
        own += [*self.claims, *self.options, *self.notes]
        return [*own, *self.replies.values(), *self.prompts, *(cell.say for cell in self.cell)]
