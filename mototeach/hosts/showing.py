"""Shows our objects in notebooks. They import this late, and it loads libraries on demand."""

import builtins
from functools import cache
from typing import Any


def laid_out(thing: Any) -> Any:
    from mototeach.hosts import parts  # noqa: PLC0415

    load_panel()
    return parts.laid_out(thing)


def bundle(thing: Any) -> object:
    """Gives the MIME bundle that Jupyter shows for an object with a `__panel__`."""
    found = thing.__panel__()._repr_mimebundle_()
    if found:
        found[0]["text/plain"] = repr(thing)
    return found


def plot(table: Any, across: str, *up: str) -> Any:
    from mototeach.ui.components.charts import plain_bars  # noqa: PLC0415

    if _shell():
        load_panel()
        _let_charts_show_themselves()
    return plain_bars(table, across, *up)


def still(thing: Any) -> str:
    from mototeach.ui import stills  # noqa: PLC0415

    return stills.still(thing)


def load_panel() -> None:
    """Sends Panel's scripts to a notebook, once for each time that its page is loaded."""
    if shell := _shell():
        _load_panel(getattr(shell, "parent_header", {}).get("header", {}).get("session"))


def _shell() -> object:
    return getattr(builtins, "get_ipython", lambda: None)()


@cache
def _load_panel(browser_session: object) -> None:
    """Loads the extension. The argument is only the cache's key."""
    import panel as pn  # noqa: PLC0415

    from mototeach.hosts.compat import keep_styles_inline  # noqa: PLC0415

    # Inline, or nothing draws without the internet.
    pn.extension(inline=True)
    keep_styles_inline()


@cache
def _let_charts_show_themselves() -> None:
    import holoviews as hv  # noqa: PLC0415

    hv.extension("bokeh", inline=True, logo=False)
