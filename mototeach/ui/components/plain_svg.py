"""Rewrites an SVG picture with plain attributes, which slides and office programs understand.

They know no CSS variables and few selectors, so each shape gets the styles that apply to it.
"""

import re
from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

from mototeach.ui.stage.assets import SPRITES
from mototeach.ui.stage.markup import static_text

_ATTRIBUTES = re.compile(r"(fill|stroke|font)(-.+)?|opacity|text-anchor|letter-spacing")
_INHERITED = re.compile(r"--.+|color|font-size|dominant-baseline|paint-order")
_ONLY_FOR_A_PAGE = re.compile(r"data-.+|id|style|tabindex|translate|aria-hidden|aria-pressed")
_UNSEEN = {("display", "none"), ("opacity", "0"), ("fill", "transparent")}


def made_plain(root: Element, *sheets: str) -> Element:
    """Changes the picture so that it needs no sprites and none of these style sheets."""
    _copy_sprites(root)
    styles = {
        node.etree_element: _style_of(node, _rules(sheets))
        for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }
    _apply(root, styles, {"color": "#000", "font-size": "16"})
    return root


def _copy_sprites(parent: Element) -> None:
    for use in list(parent.iter("use")):
        use.tag = "g"
        if x := use.attrib.pop("x", ""):
            use.set("transform", f"{use.get('transform', '')} translate({x} {use.attrib.pop('y')})")
        use.append(deepcopy(_sprites()[use.attrib.pop("href").removeprefix("#")]))
        _copy_sprites(use)


def _style_of(node: Any, rules: Any) -> dict[str, str]:
    style: dict[str, str] = {}
    for _specificity, _order, pseudo_element, declared in rules.match(node):
        style |= {} if pseudo_element else declared
    return style | _declarations(node.etree_element.get("style", ""))


def _apply(
    shape: Element, styles: Mapping[Element, dict[str, str]], above: Mapping[str, str]
) -> None:
    style = {**shape.attrib, **styles[shape]}
    known = {**above, **{k: v for k, v in style.items() if _INHERITED.fullmatch(k)}}
    shape.attrib = {k: v for k, v in shape.attrib.items() if not _ONLY_FOR_A_PAGE.fullmatch(k)}
    for name, value in style.items():
        if _ATTRIBUTES.fullmatch(name) or name == "transform":
            shape.attrib |= _plain(name, _resolved(value, known))
    if "scale" in style:
        shape.set("transform", f"scale({style['scale']}) {shape.get('transform', '')}")
    if shape.tag == "text" and known.get("dominant-baseline") == "central":
        _set_text(shape, float(known["font-size"].removesuffix("px")))
    children, shape[:] = list(shape), []
    for child in children:
        if styles[child].items() & _UNSEEN:
            continue
        _apply(child, styles, known)
        child.tail = child.tail if shape.tag == "text" else None
        if styles[child].get("paint-order") == "stroke":
            # The outline goes under the letters, as a text of its own.
            shape.append(deepcopy(child))
            child.set("stroke", "none")
        if child.tag == "g" and not child.attrib:
            shape.extend(child)
        elif child.tag != "g" or len(child):
            shape.append(child)
    if shape.tag in ("g", "svg"):
        shape.text = None


def _set_text(text: Element, size: float) -> None:
    """Centres a text on its line, and fits it to its length, which few programs do themselves."""
    if length := text.get("textLength"):
        size = min(size, float(length) / (0.52 * len(text.text or " ")))
        text.set("font-size", f"{size:.0f}")
    text.set("y", f"{float(text.get('y', 0)) + 0.35 * size:.0f}")


def _resolved(value: str, known: Mapping[str, str]) -> str:
    while found := re.search(r"var\((--[\w-]+)\)|currentColor", value):
        value = value.replace(found[0], known.get(found[1] or "color", "none"))
    return value


def _plain(name: str, value: str) -> dict[str, str]:
    """Writes a value as SVG 1.1 does, where a colour has no opacity and a length needs no unit."""
    colour = parse_color(value) if name in ("fill", "stroke") else None
    if colour is None or isinstance(colour, str):
        return {name: value.replace("px", "")}
    is_plain = colour.alpha == 1 and "(" not in value
    if is_plain or colour.space not in ("srgb", "hsl", "hwb"):
        return {name: value}
    tones = (round(255 * min(max(tone or 0, 0), 1)) for tone in colour.to("srgb").coordinates)
    return {name: f"#{bytes(tones).hex()}", f"{name}-opacity": f"{colour.alpha:.2g}"}


def _declarations(source: object) -> dict[str, str]:
    found = tinycss2.parse_blocks_contents(source) if source else []
    return {d.name: tinycss2.serialize(d.value).strip() for d in found if d.type == "declaration"}


@cache
def _rules(sheets: tuple[str, ...]) -> Any:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(static_text(*sheets), True, True):
        for selector in cssselect2.compile_selector_list(rule.prelude):
            matcher.add_selector(selector, _declarations(rule.content))
    return matcher


@cache
def _sprites() -> dict[str, Element]:
    text = re.sub(r' xmlns="[^"]+"', "", SPRITES)
    return {s.attrib["id"]: s for s in fromstring(f"<all>{text}</all>").iterfind(".//*[@id]")}
