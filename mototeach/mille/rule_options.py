"""The rules of a match that the players may choose."""

from typing import Literal

from pydantic import StrictBool

from mototeach.core.models import Model


class RuleOptions(Model):
    """A set-up, a position and a tutorial step inherit these, so that each is a plain key there."""

    teams: StrictBool = False
    """Four players make two sides, and partners sit opposite."""
    rounds: Literal[1, 5] = 1
    exact: StrictBool = False
    """No side may go past the goal."""

    @property
    def rule_options(self) -> "RuleOptions":
        """These alone, without what a subclass adds."""
        return RuleOptions(**{name: getattr(self, name) for name in RuleOptions.model_fields})
