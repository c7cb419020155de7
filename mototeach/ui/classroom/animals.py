"""What pupils are called on every page but the teacher's."""

from mototeach.classroom.register import ANIMALS
from mototeach.core.catalogues import N_, _

_NAMES = (
    *(N_("Fox"), N_("Frog"), N_("Panda"), N_("Owl"), N_("Pig")),
    *(N_("Lion"), N_("Rabbit"), N_("Penguin"), N_("Cow"), N_("Cat")),
    *(N_("Elephant"), N_("Bear"), N_("Fish"), N_("Mouse"), N_("Dog")),
    *(N_("Monkey"), N_("Sheep"), N_("Crab"), N_("Bee"), N_("Octopus")),
)
_WEARING = ("{animal}", N_("{animal} in a crown"), N_("{animal} in a cap"))


def animal_name(animal: int) -> str:
    hat, kind = divmod(animal, ANIMALS)
    return _(_WEARING[hat], animal=_(_NAMES[kind]))


def animal_sprites(animal: int) -> list[str]:
    """Names the sprites that draw an animal: its head, and its hat if it has one."""
    hat, kind = divmod(animal, ANIMALS)
    return [f"animal-{kind}", *([f"hat-{hat}"] if hat else [])]
