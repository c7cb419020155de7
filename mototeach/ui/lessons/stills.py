"""Makes a picture stand alone as a file, with just the styles and sprites that it uses."""

import re
from functools import cache
from xml.etree import ElementTree

from mototeach.ui.stage.markup import static_text

_NAMESPACE = "http://www.w3.org/2000/svg"
_LONGEST_SIDE = 380
_MOST_SCALE = 0.6


def standing_alone(svg: str) -> str:
    opening, _, rest = " ".join(str(svg).split()).partition(">")
    used: dict[str, str] = {}
    while wanted := set(re.findall(r'href="#([^"]+)"', rest + "".join(used.values()))) - set(used):
        used |= {name: _sprites()[name] for name in sorted(wanted)}
    sprites = "".join(used.values())
    classes = {"app", *" ".join(re.findall(r'class="([^"]*)"', opening + rest + sprites)).split()}
    rules = [rule for needs, rule in _rules() if any(need <= classes for need in needs)]
    *_, width, height = map(int, re.findall(r'viewBox="([^"]+)"', opening)[0].split())
    scale = min(_MOST_SCALE, _LONGEST_SIDE / height, 2 * _LONGEST_SIDE / width)
    size = f'width="{round(width * scale)}" height="{round(height * scale)}"'
    colours = " ".join(re.findall(r"^  (--.*;)$", static_text("stage/styles.css"), re.MULTILINE))
    style = f":root {{ {colours} background: #fff; font-family: sans-serif; }}\n" + "\n".join(rules)
    head = f'{opening} xmlns="{_NAMESPACE}" {size}>'
    return f"{head}\n<style>{style}</style>\n<defs>{sprites}</defs>\n{rest}\n"


@cache
def _sprites() -> dict[str, str]:
    text = static_text("stage/sprites.svg", "cards/sprites.svg").replace(
        f' xmlns="{_NAMESPACE}"', ""
    )
    shapes = ElementTree.fromstring(f"<all>{text}</all>").iterfind(".//*[@id]")
    return {s.attrib["id"]: " ".join(ElementTree.tostring(s, "unicode").split()) for s in shapes}


@cache
def _rules() -> list[tuple[list[set[str]], str]]:
    """Each rule that draws, with the classes that each of its selectors needs."""
    css = static_text(
        "stage/styles.css", "components/board.css", "cards/styles.css", "lessons/styles.css"
    )
    found = re.findall(r"^((?:\.|svg)[^{\n]*)(\{[^\n]*\})$", css, re.MULTILINE)
    return [
        ([set(re.findall(r"\.([\w-]+)", one)) for one in selectors.split(",")], selectors + body)
        for selectors, body in found
        if re.search("fill|stroke|color|font-size|opacity|display: none", body)
        and ":" not in selectors
        and "[" not in selectors
    ]
