"""`activity`: what a link opens in the app, in a notebook."""


class Activity:
    """Shows itself in a notebook."""

    def __init__(self, name: str, options: dict[str, str], players: object) -> None:
        from mototeach.hosts.notebook import activity_page  # noqa: PLC0415  (it loads Panel)

        self._name, self._page = name, activity_page(name, options, players)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        from mototeach.hosts.notebook import shown  # noqa: PLC0415

        return shown(self._page, repr(self))

    def __repr__(self) -> str:
        return f"<MotoTeach: {self._name}>"


def activity(name: str, /, **options: object) -> Activity:
    """The tutorial, the puzzles, the lab or an editor. The options are those of its link."""
    players = options.pop("players", None)
    return Activity(name, {key: str(value).lower() for key, value in options.items()}, players)
