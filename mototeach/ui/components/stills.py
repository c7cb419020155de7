"""Makes a picture stand alone as an SVG document, and joins such documents."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, fromstring, tostring

from mototeach.core.verbatim import CLOSING_TAG, OPENING_TAG

_NAMESPACE = "http://www.w3.org/2000/svg"
_MAX_SCALE = 0.6
_GAP = 12


def standing_alone(svg: str, *styles: str, tallest: int = 380) -> str:
    """Gives a document that needs no styles or sprites, and is at most `tallest` pixels high."""
    # The single file lacks its libraries.
    from mototeach.ui.components.plain_svg import made_plain  # noqa: PLC0415

    # SVG does not know the tags that set the direction of a user's own text.
    markup = str(svg).replace(OPENING_TAG, "").replace(CLOSING_TAG, "")
    picture = fromstring(" ".join(markup.split()))
    picture.set("id", "still")
    made_plain(picture, "components/drawing.css", *styles)
    left, top, width, height = map(float, picture.attrib["viewBox"].split())
    picture.insert(0, _paper(left, top, width, height))
    scale = min(_MAX_SCALE, tallest / height, 760 / width)
    return _document(picture, round(width * scale), round(height * scale))


def joined(stills: Iterable[str], *, across: bool) -> str:
    """Puts stills side by side, or one under another. Empty ones are left out."""
    if len(stills := list(filter(None, stills))) < 2:
        return "".join(stills)
    pictures = [fromstring(still.replace(f' xmlns="{_NAMESPACE}"', "", 1)) for still in stills]
    place, along, other = ("x", "width", "height") if across else ("y", "height", "width")
    size = {along: -_GAP, other: max(int(picture.attrib[other]) for picture in pictures)}
    for picture in pictures:
        picture.set(place, str(size[along] + _GAP))
        size[along] += _GAP + int(picture.attrib[along])
    width, height = size["width"], size["height"]
    label = " ".join(picture.get("aria-label", "") for picture in pictures)
    whole = Element("svg", {"viewBox": f"0 0 {width} {height}", "role": "img", "aria-label": label})
    whole.extend([_paper(0, 0, width, height), *pictures])
    return _document(whole, width, height)


def _paper(*box: float) -> Element:
    sides = dict(zip(("x", "y", "width", "height"), (f"{side:g}" for side in box), strict=True))
    return Element("rect", sides, fill="#fff")


def _document(picture: Element, width: int, height: int) -> str:
    picture.attrib |= {"xmlns": _NAMESPACE, "width": str(width), "height": str(height)}
    return tostring(picture, "unicode") + "\n"
