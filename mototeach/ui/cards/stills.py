"""Draws the card table, a hand and its odds as SVG documents, from what the view may see."""

from mototeach.core.catalogues import _
from mototeach.ui.cards import names
from mototeach.ui.cards.view import CardsView
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.stage import render


def table_still(view: CardsView) -> str:
    table = view.sight.table
    sides = (f"{names.side_name(table, n)}: {side.distance}." for n, side in enumerate(table.sides))
    return _still(view, "table", " ".join(sides))


def hand_still(view: CardsView) -> str:
    cards = ", ".join(map(names.card_name, view.hand))
    return _still(view, "hand", cards or _("The cards are hidden."))


def odds_still(view: CardsView) -> str:
    """Draws the chance that the view shows, or else what it says of the turn."""
    if view.player and view.figure and view.shows_odds and not view.holds_what_it_needs:
        return _still(view, "odds", view.figure.question, figure=view.figure)
    return _still(view, "odds", view.context()["headline"][0], figure=None)


def _still(view: CardsView, part: str, label: str, **more: object) -> str:
    svg = render("cards/still.html", part=part, label=label, **view.table_context(), **more)
    return standing_alone(svg, tallest=560)
