"""The rules of a race that the players may choose."""

from pydantic import StrictBool

from mototeach.core.models import Model


class RuleOptions(Model):
    """A set-up and a tutorial step inherit these, so that each is a plain key in their files."""

    strict: StrictBool = False
    """A rider that picks a blocked way loses the turn."""
    from_right: StrictBool = False
    """The teams take the lanes from the right."""

    @property
    def rule_options(self) -> "RuleOptions":
        """These alone, without what a subclass adds."""
        return RuleOptions(**{name: getattr(self, name) for name in RuleOptions.model_fields})
