"""Lays out a question as one SVG document: its picture, and beside it its words and options."""

import re
from collections.abc import Iterable
from textwrap import wrap

from markupsafe import Markup

from mototeach.core.verbatim import unstressed
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.stage import render

_WIDTH, _PICTURE_SIDE, _MARGIN, _LINE, _GAP, _BOX = 1260, 580, 24, 44, 22, 52
_LETTER = 20
"""The room for one letter. SVG does not wrap text, so the lines are cut here."""


def question_still(picture: str, sentences: Iterable[str], options: Iterable[str] = ()) -> str:
    """Draws an SVG picture, which may be empty, with sentences and a box for each option."""
    sentences, width, height = [unstressed(one) for one in sentences if one], 0, 0
    if picture:
        *_, across, down = map(float, re.findall(r'viewBox="([^"]+)"', picture)[0].split())
        scale = min(_PICTURE_SIDE / max(across, down), 2)
        width, height = round(across * scale), round(down * scale)
        place = f'<svg x="{_MARGIN}" y="{_MARGIN}" width="{width}" height="{height}"'
        picture = Markup(str(picture).replace("<svg", place, 1))
    left, top, lines, boxes = width + _MARGIN * (3 if picture else 1), _MARGIN, [], []
    for text, indent in [*((one, 0) for one in sentences), *((one, _BOX) for one in options)]:
        if indent:
            boxes.append(top)
        for line in wrap(text, (_WIDTH - _MARGIN - left - indent) // _LETTER):
            lines.append((line, left + indent, top + _LINE // 2))
            top += _LINE
        top += _GAP
    svg = render(
        "components/question_still.html",
        view=f"0 0 {_WIDTH} {max(top, height + 2 * _MARGIN)}",
        label=" ".join(sentences),
        picture=picture,
        lines=lines,
        boxes=boxes,
        left=left,
    )
    return standing_alone(svg, "logic/styles.css")


def icon_picture(name: str) -> Markup:
    """Draws one of the app's icons, for a still that has no board."""
    # Some icons are dice, which take their colours from this class.
    icon = Markup('<svg viewBox="-60 -60 120 120"><use class="die" href="#{}"/></svg>')
    return icon.format(name)
