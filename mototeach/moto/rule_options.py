"""Lists the rules of a race that the players may choose."""

from pydantic import StrictBool

from mototeach.core.models import Model


class RuleOptions(Model):
    """Holds the options. Set-ups and tutorial steps inherit them, as plain keys in their files."""

    strict: StrictBool = False
    """A rider that picks a blocked way loses the turn."""
    from_right: StrictBool = False
    """The teams take the lanes from the right."""

    @property
    def rule_options(self) -> "RuleOptions":
        """Gives the options alone, without what a subclass adds."""
        return RuleOptions(**{name: getattr(self, name) for name in RuleOptions.model_fields})
