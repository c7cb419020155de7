"""Lists the rules of a match that the players may choose."""

from typing import Literal

from pydantic import StrictBool

from mototeach.core.models import Model


class RuleOptions(Model):
    """Holds the options. Set-ups, positions and tutorial steps inherit them, as plain keys."""

    teams: StrictBool = False
    """Four players make two sides, and partners sit opposite."""
    rounds: Literal[1, 5] = 1
    exact: StrictBool = False
    """No side may go past the goal."""

    @property
    def rule_options(self) -> "RuleOptions":
        """Gives the options alone, without what a subclass adds."""
        return RuleOptions(**{name: getattr(self, name) for name in RuleOptions.model_fields})
