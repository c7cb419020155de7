"""A snapshot as markup: small for the wall, and large for the projector."""

import re

from markupsafe import Markup, escape

from mototeach.ui.stage import Snapshot, render

# What a small picture can do without: labels, taps and the space between tags.
_SPARE = re.compile(r'\s+(?:role|aria-\w+|data-\w+)="[^"<>]*"(?=[^<>]*>)|(?<=>)\s+(?=<)')


def small(snapshot: Snapshot) -> Markup:
    html = _bars(snapshot, is_large=False) or escape(snapshot.thumbnail(is_large=False))
    return Markup(_SPARE.sub("", html).strip())


def large(snapshot: Snapshot, *, has_givens: bool = True) -> Markup:
    return render(
        "classroom/large.html",
        snapshot=snapshot,
        bars=_bars(snapshot, is_large=True),
        answer=answer(snapshot, is_judged=False),
        givens=snapshot.givens() if has_givens else "",
    )


def answer(snapshot: Snapshot, *, is_judged: bool = True) -> Markup:
    """Draws a pupil's answer in short, with its verdict if `is_judged`."""
    is_right = snapshot.is_right if is_judged else None
    return render("classroom/answer.html", said=snapshot.answer, is_right=is_right).strip()


def sealed() -> Markup:
    """Draws the sign for a vote that is cast, and still secret."""
    return render("classroom/answer.html", said=(), is_right=None, is_sealed=True).strip()


def _bars(snapshot: Snapshot, *, is_large: bool) -> str:
    bars = snapshot.bars()
    is_begun = any(hits for _name, hits in bars)
    return render("classroom/bars.html", bars=bars, is_large=is_large) if is_begun else ""
