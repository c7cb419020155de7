"""Card games in any position, for tests."""

from collections import Counter

import mototeach as mt
from mototeach.games.cards import CardPlay
from mototeach.mille.cards import STANDARD_DECK
from mototeach.mille.setup import Setup
from tests.support.games import game_of, record_of

GO = "green_light"
# Long distances, so that a round takes few turns.
QUICK_DECK = {GO: 14, "300": 14, "200": 8, "crash": 4, "car_repair": 8, "f1_pro": 1}


def split(text):
    return text.replace("GO", GO).split()


def dealt(
    hands, sides=None, *, pile="", discards="", turn=0, whole_deck=True, players=None, **options
):
    """Hands, sides and piles are card names with spaces between, and GO is a green light.

    With `whole_deck`, the rest of the standard deck fills the hands and lies under the pile.
    """
    hands, pile, discards = list(map(split, hands)), split(pile), split(discards)
    sides = list(map(split, sides or ["GO"] * len(hands)))
    if not whole_deck:
        # Cards that are out of play, so that the deck is large enough to be allowed.
        sides[-1] += ["red_light", GO] * 5
    deck = Counter(card for heap in (*hands, *sides, pile, discards) for card in heap)
    if whole_deck:
        rest = list((Counter(STANDARD_DECK) - deck).elements())
        for hand in hands:
            hand += [rest.pop(0) for _ in range(6 - len(hand))]
        deck, pile = STANDARD_DECK, pile + rest
    midway = {"hands": hands, "sides": sides, "pile": pile, "discards": discards, "turn": turn}
    setup = {"players": players or ["human"] * len(hands), "seed": 987654321987, **options}
    return game_of(CardPlay(Setup(deck=deck, midway=midway, **setup)))


def table_of(game):
    return game._play.history.table


def stepped(steps, people=(), **setup):
    """A game that computers have played for a while, which people then take over."""
    game = mt.MilleBornes(**setup)
    while game.actions < steps and game.phase != "over":
        game.step()
    players = ["human" if seat in people else who for seat, who in enumerate(setup["players"])]
    setup = game._play.history.setup.model_copy(update={"players": tuple(players)})
    return game_of(CardPlay(setup, record_of(game).log))
