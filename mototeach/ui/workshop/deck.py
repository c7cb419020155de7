"""Edits a deck: a child chooses a card, changes its copies, and sees its odds move."""

from mototeach.core.catalogues import _, explain
from mototeach.core.errors import BadInput
from mototeach.files.titles import typed_name
from mototeach.games.home_made import STANDARD
from mototeach.mille import cards, deck_odds
from mototeach.mille.deck_files import NamedDeck, parse_deck
from mototeach.mille.setup import MIN_SEATS
from mototeach.ui.cards import names
from mototeach.ui.cards.line_up import CardsLineUp
from mototeach.ui.components import words as chances
from mototeach.ui.components.spreadsheets import csv_text
from mototeach.ui.play.line_up import LineUp
from mototeach.ui.stage import Scene, action
from mototeach.ui.workshop import words
from mototeach.ui.workshop.editor import GameEditor


class DeckEditor(GameEditor):
    ACTIVITY, GAME = "deck", "cards"

    card = cards.GREEN_LIGHT

    @property
    def deck(self) -> NamedDeck:
        return parse_deck(self.draft.text)

    @property
    def is_playable(self) -> bool:
        return not _refusal(self.deck)

    def scene(self) -> Scene:
        deck = self.deck
        refusal = _refusal(deck)
        html = self.html(
            "workshop/deck.html",
            title=names.deck_name(deck),
            name=deck.name,
            copies=deck.copies,
            standard=STANDARD.copies,
            refusal=refusal,
            warning=refusal or _warning(deck),
            level=self.settings.level,
            deck=cards,
            odds=deck_odds,
            names=names,
            chances=chances,
            words=words,
        )
        return Scene(html)

    def rename(self, typed: str) -> None:
        self.draft.write(str(NamedDeck(typed_name(typed), self.deck.copies)))

    def line_up(self) -> LineUp:
        return CardsLineUp(self.page, self.deck)

    @action
    def on_card(self, card: str) -> None:
        if card in cards.CARDS:
            self.card = card

    @action
    def on_copies(self, way: str) -> None:
        deck = self.deck
        copies = deck.copies[self.card] + (1 if way == "more" else -1)
        if 0 <= copies <= cards.MAX_COPIES:
            self.draft.write(str(NamedDeck(deck.name, {**deck.copies, self.card: copies})))

    @action
    def on_undo(self) -> None:
        before = self.deck.copies
        super().on_undo()
        changed = (card for card, copies in self.deck.copies.items() if copies != before[card])
        self.card = next(changed, self.card)

    @action
    def on_download(self) -> None:
        self.download(self.deck.name, "csv", as_csv(self.deck))


def as_csv(deck: NamedDeck) -> str:
    """Writes a deck in the viewer's language, which `load_deck` understands too."""
    rows = [(names.card_name(card), copies) for card, copies in deck.copies.items()]
    return csv_text([(_("Card"), _("Copies")), *rows], deck.name and f"name: {deck.name}")


def _refusal(deck: NamedDeck) -> str:
    try:
        cards.check_playable(deck.copies, seats=MIN_SEATS, sides=MIN_SEATS)
    except BadInput as error:
        return explain(error)
    return ""


def _warning(deck: NamedDeck) -> str:
    if deck_odds.all_miles(deck.copies) < cards.GOAL:
        return _("Nobody can reach 1000 with so few miles.")
    if hazards := deck_odds.without_cure(deck.copies):
        return _("No card fixes this: {card}.", card=names.card_name(hazards[0]))
    return ""
