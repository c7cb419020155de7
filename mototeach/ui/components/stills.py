"""Makes a picture stand alone as a file, with its styles and the sprites that it uses."""

import re
from functools import cache
from xml.etree import ElementTree

from mototeach.ui.stage.markup import static_text

_NAMESPACE = "http://www.w3.org/2000/svg"
_LONGEST_SIDE = 380
_MAX_SCALE = 0.6


def standing_alone(svg: str, *styles: str) -> str:
    opening, _, rest = " ".join(str(svg).split()).partition(">")
    used: dict[str, str] = {}
    while wanted := set(re.findall(r'href="#([^"]+)"', rest + "".join(used.values()))) - set(used):
        used |= {name: _sprites()[name] for name in sorted(wanted)}
    *_, width, height = map(int, re.findall(r'viewBox="([^"]+)"', opening)[0].split())
    scale = min(_MAX_SCALE, _LONGEST_SIDE / height, 2 * _LONGEST_SIDE / width)
    size = f'width="{round(width * scale)}" height="{round(height * scale)}"'
    head = f'{opening} id="still" xmlns="{_NAMESPACE}" {size}>'
    style = static_text("components/drawing.css", *styles)
    return f"{head}\n<style>{style}</style>\n<defs>{''.join(used.values())}</defs>\n{rest}\n"


@cache
def _sprites() -> dict[str, str]:
    text = static_text("stage/sprites.svg", "cards/sprites.svg").replace(
        f' xmlns="{_NAMESPACE}"', ""
    )
    shapes = ElementTree.fromstring(f"<all>{text}</all>").iterfind(".//*[@id]")
    return {s.attrib["id"]: " ".join(ElementTree.tostring(s, "unicode").split()) for s in shapes}
