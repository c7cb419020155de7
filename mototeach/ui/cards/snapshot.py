"""Shows a card table on the projector, with no hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from mototeach.core.catalogues import _
from mototeach.mille.sides import Side
from mototeach.ui.cards import names
from mototeach.ui.stage import Snapshot, render


@dataclass(frozen=True, kw_only=True)
class CardsSnapshot(Snapshot):
    sides: Sequence[Side]
    """The cards that lie face up."""

    @property
    def title(self) -> str:
        return _("Mille Bornes")

    def thumbnail(self, *, is_large: bool) -> str:
        return render("cards/glimpse.html", sides=self.sides, names=names, is_large=is_large)
