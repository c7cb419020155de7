"""Describes Mille Bornes to the rest of the app."""

from collections.abc import Sequence

from mototeach.core.catalogues import N_, _
from mototeach.games.cards import CardPlay
from mototeach.games.home_made import deck_for
from mototeach.store.database import Database
from mototeach.ui.cards import names
from mototeach.ui.cards.line_up import CardsLineUp
from mototeach.ui.cards.screen import CardsScreen
from mototeach.ui.play.games import GameActivity, HomeTile
from mototeach.ui.stage import Link, render


def _new(database: Database, link: Link, players: Sequence[str]) -> CardPlay:
    """Starts the game in a link. Its seed is ignored, since that would give away every hand."""
    return CardPlay.new(players=players, deck=deck_for(database, link.get("deck", "")).copies)


def _tiles() -> list[HomeTile]:
    fan = render("cards/fan.html", names=names)
    return [HomeTile("cards", _("Mille Bornes"), _("The card race"), fan, CardsLineUp)]


def _outline(play: CardPlay) -> tuple[str, str]:
    table = play.table
    standing = " : ".join(str(side.distance) for side in table.sides)
    if table.rounds > 1:
        round = _("Round {number} of {rounds}", number=table.round + 1, rounds=table.rounds)
        standing = f"{round}, {standing}"
    return _("Mille Bornes"), standing


CARDS = GameActivity(
    name="cards",
    options=("players", "deck"),
    title=N_("Mille Bornes"),
    icon="green_light",
    sends={"play": lambda: [{}], "table": lambda: [{}]},
    kind=CardPlay,
    screen=CardsScreen,
    vehicle=CardsLineUp.VEHICLE,
    new=_new,
    tiles=_tiles,
    outline=_outline,
    glimpse=lambda play: render("cards/glimpse.html", sides=play.table.sides, is_large=False),
)
