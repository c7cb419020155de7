"""Makes the puzzles about cards: in one pile, in two piles, or in what is left of the deck."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

from mototeach.learn.aims import Idea
from mototeach.learn.puzzles.one_step.puzzle import OneStepPuzzle, gap, likeliest
from mototeach.learn.puzzles.puzzle import LETTERS, Key, Kind
from mototeach.mille.cards import DISTANCES, GREEN_LIGHT, HAZARDS, REMEDIES, STANDARD_DECK, laid_out
from mototeach.mille.odds import Chance

_COUNTABLE = [card for card in (*REMEDIES, *HAZARDS, *DISTANCES) if STANDARD_DECK[card] <= 6]


def likelier_card(chance: Random, key: Key) -> OneStepPuzzle | None:
    makers = (
        (_one_pile, _one_pile, _two_piles),
        (_one_pile, _two_piles, _two_piles),
        (_two_piles, _whole_deck),
    )
    maker = chance.choice(makers[min(key.hardness, 2)])
    return next(filter(None, (maker(chance, key) for _ in range(200))), None)


def _one_pile(chance: Random, key: Key) -> OneStepPuzzle | None:
    one, other, rest = (chance.choice(cards) for cards in (REMEDIES, HAZARDS, DISTANCES))
    deck = {one: chance.randint(1, 6), other: chance.randint(1, 6), rest: chance.randint(0, 4)}
    if abs(deck[one] - deck[other]) not in (range(3, 6), range(3))[key.hardness]:
        return None
    return _puzzle([_draw(laid_out(deck), card) for card in chance.sample((one, other), 2)])


def _two_piles(chance: Random, key: Key) -> OneStepPuzzle | None:
    """Compares two piles. The big one always has more green lights, and is seldom the better."""
    small = chance.choice((4, 5, 6, 10))
    big = chance.choice((12, 20) if key.hardness < 2 else (20, 30, 40))
    few = chance.randint(1, small - 1)
    many = few + chance.randint(1, 4 if key.hardness < 2 else 12)
    if many >= big:
        return None
    piles = [
        (GREEN_LIGHT,) * greens + tuple(chance.choices(DISTANCES[:4], k=size - greens))
        for greens, size in chance.sample(((few, small), (many, big)), 2)
    ]
    puzzle = _puzzle([_draw(pile, GREEN_LIGHT) for pile in piles])
    found = gap(puzzle.odds)
    if found < Fraction((8, 6, 4, 3, 2)[key.hardness], 20) and (found or key.hardness < 2):
        return None
    bigger = max(puzzle.odds, key=lambda letter: puzzle.odds[letter].hits)
    return replace(puzzle, question=likeliest(puzzle.odds, {bigger: Idea.MORE_CARDS}))


def _whole_deck(chance: Random, key: Key) -> OneStepPuzzle | None:
    cards = chance.sample(_COUNTABLE, 2)
    seen = tuple(card for card in cards for _ in range(chance.randrange(STANDARD_DECK[card])))
    puzzle = _puzzle([_draw(laid_out(STANDARD_DECK), card, seen) for card in cards])
    one, other = (odds.hits for odds in puzzle.odds.values())
    if not seen or (abs(one - other) > 1) != (key.hardness == 2):
        return None
    copies = dict(zip(puzzle.odds, map(STANDARD_DECK.__getitem__, cards), strict=True))
    tempts = {letter: Idea.MORE_CARDS for letter in copies if copies[letter] > min(copies.values())}
    return replace(puzzle, question=likeliest(puzzle.odds, tempts), face_up=seen)


def _draw(deck: tuple[str, ...], card: str, face_up: tuple[str, ...] = ()) -> Chance:
    return Chance((card,), Counter(deck) - Counter(face_up))


def _puzzle(chances: list[Chance]) -> OneStepPuzzle:
    draws = dict(zip(LETTERS, chances, strict=False))
    odds = {letter: draw.odds for letter, draw in draws.items()}
    return OneStepPuzzle(Kind.CARDS, likeliest(odds, {}), odds=odds, draws=draws)
