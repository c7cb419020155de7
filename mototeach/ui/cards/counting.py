"""Makes the charts behind a chance: the unseen cards, and one card's chance through the round."""

from mototeach.core.catalogues import _
from mototeach.core.dice import Odds
from mototeach.mille.cards import CARDS
from mototeach.mille.odds import Chance
from mototeach.mille.view import SeatView
from mototeach.ui.cards.names import card_name
from mototeach.ui.stage.chart_data import LineChart, TallyChart, TallyRow


def unseen_chart(chance: Chance) -> TallyChart:
    kinds = [card for card in CARDS if chance.pool[card] or card in chance.wanted]
    kinds.sort(key=lambda card: card not in chance.wanted)
    rows = tuple(
        TallyRow(card_name(card), chance.pool[card], card in chance.wanted) for card in kinds
    )
    return TallyChart(_("These would help: {odds}", odds=_count(chance.odds)), tuple(rows))


def follow_chart(views: list[SeatView], card: str) -> LineChart | None:
    """Charts the chance to draw a card whenever there was a pile. `views` has the latest first."""
    pools = [view.pile_pool for view in reversed(views) if view.table.pile_size]
    chances = [Odds(pool[card], pool.total()) for pool in pools if pool]
    if not chances:
        return None
    return LineChart(
        _("The chance to draw {card}", card=card_name(card)),
        _("Cards played or discarded"),
        tuple(odds.hits / odds.cases for odds in chances),
        _count(chances[0]),
        _count(chances[-1]),
    )


def _count(odds: Odds) -> str:
    return _("{hits} of {cases}", hits=odds.hits, cases=odds.cases)
