"""Keeps what one viewer has picked, compared, guessed and pointed at during one turn."""

from dataclasses import dataclass, field
from typing import Literal

from mototeach.moto.figures import letters_in
from mototeach.moto.hints import Hint, tempting
from mototeach.moto.race import Race
from mototeach.moto.refusals import Refusal, why_not
from mototeach.moto.situation import Move, Situation

Question = Literal["mine", "rival"]


@dataclass(frozen=True)
class Peek:
    """Asks what one face would do after a move."""

    move: Move
    face: int


@dataclass(frozen=True)
class Route:
    """Asks for the shortest way to the flag after a move."""

    move: Move


@dataclass(frozen=True)
class Refused:
    """Asks why a tapped cell cannot be reached."""

    cell: str
    why: Refusal


@dataclass(frozen=True)
class Guessed:
    move: Move
    faces: frozenset[int]


Pointer = Peek | Route | Refused | Hint | Guessed


@dataclass
class Chooser:
    """Follows a viewer's taps from the roll to the move. It changes nothing in the game."""

    situation: Situation
    highlights: bool = True
    picks_lone_move: bool = True
    spend: int = 0
    chosen: Move | None = None
    cards: list[Move] = field(default_factory=list)
    """The chosen move and one to compare. Each keeps its place while it is shown."""
    question: Question = "mine"
    guess: set[int] = field(default_factory=set)
    checked: Guessed | None = None
    revealed: set[Question] = field(default_factory=set)
    pointer: Pointer | None = None
    trial: list[int] = field(default_factory=list)
    """Rolls tried on the frozen board."""

    def __post_init__(self) -> None:
        self.letters = letters_in(self.situation)
        if self.picks_lone_move:
            self._choose_if_alone()
            if self.highlights and self.situation.stay:
                self.choose(self.situation.stay, level=1)

    @classmethod
    def before_the_roll(cls, race: Race) -> "Chooser":
        """Makes a chooser of the rider's own cell, so that its roll can be looked into too."""
        rider = race.rider
        assert rider.cell is not None
        here = Situation(
            race.track, rider.cell, 1, rider.tokens, race.other_cells, race.bonus_taken
        )
        return cls(here, highlights=False, chosen=Move(here, (), 0))

    @property
    def prices(self) -> list[int]:
        """Lists the numbers of tokens that buy a move."""
        situation = self.situation if self.highlights else self.situation.unblocked
        return sorted({choice.tokens for choice in situation.choices})

    @property
    def offered(self) -> list[Move]:
        return [choice for choice in self.letters if choice.tokens == self.spend]

    @property
    def lit(self) -> list[Move]:
        return self.offered + [card for card in self.cards if card.tokens != self.spend]

    @property
    def has_rival(self) -> bool:
        return self.situation.next_rider is not None and not self.situation.others_all_miss

    def answer(self, move: Move) -> list[int]:
        """Gives the faces that answer the present question about a move."""
        if self.question == "rival":
            return move.stops or []
        return move.next.safe if move.next else []

    def asks_about(self, move: Move) -> bool:
        return self.question == "rival" or not move.finishes

    def tap_cell(self, cell: str, level: int) -> None:
        situation = self.situation
        move = situation.stay if cell == situation.at else situation.moves.get(cell)
        if not self.highlights:
            # A blocked path is the player's to notice.
            move = move or situation.unblocked.moves.get(cell)
        if move:
            self.choose(move, level)
        else:
            self.pointer = Refused(cell, why_not(situation, cell))

    def choose(self, move: Move, level: int, against: Move | None = None) -> None:
        """Picks a move, and a second one to compare it with: `against`, if that is given."""
        before = self.chosen or next(iter(self.cards), None)
        if move is not self.chosen:
            self.guess, self.trial = set(), []
        self.chosen, self.spend, self.pointer = move, move.tokens, None
        if not self.highlights or (move in self.cards and not against and len(self.cards) > 1):
            return
        if before is move:
            before = None
        other = against or before or tempting(move, list(self.letters), level)
        if other is None or self._shares_a_letter(other):
            self.cards = [move]
        else:
            self.cards = [other, move] if self.cards[:1] == [other] else [move, other]

    def let_go(self) -> None:
        self.chosen, self.cards, self.pointer, self.guess = None, [], None, set()

    def set_spend(self, tokens: int) -> None:
        self.cards = [self.chosen] if self.chosen else self.cards[:1]
        self.spend, self.chosen, self.pointer = tokens, None, None
        self.cards = [card for card in self.cards if not self._shares_a_letter(card)]
        self._choose_if_alone()

    def ask(self, question: Question) -> None:
        self.question, self.guess, self.trial = question, set(), []
        self.pointer = self.checked = None

    def check_guess(self) -> None:
        if self.chosen:
            self.revealed.add(self.question)
            self.pointer = self.checked = Guessed(self.chosen, frozenset(self.guess))

    def point(self, pointer: Pointer) -> None:
        """Points at something, or puts it away at a second tap."""
        self.pointer = None if pointer == self.pointer else pointer

    def _choose_if_alone(self) -> None:
        if self.highlights and len(self.offered) == 1:
            self.choose(self.offered[0], level=1)

    def _shares_a_letter(self, move: Move) -> bool:
        return any(m is not move and self.letters[m] == self.letters[move] for m in self.offered)
