"""Nothing that we send needs more than Safari 15.0, Firefox 115 or Chrome 104.

This reads the sources for known features. It does not run those browsers.
"""

import re
from pathlib import Path

import pytest

import mototeach

PACKAGE = Path(mototeach.__file__).parent
# Each pattern has a use of its feature beside it.
TOO_NEW = {
    r":has\(": "el.closest('.panel:has(.main)')",
    r"@container|\bcontainer(-type|-name)?:": ".app { container: app / size; }",
    r"\d(cq(w|h|i|b|min|max)|[dsl]v[wh]|r?lh)\b": "width: 42cqw",
    r"@(layer|scope|starting-style)\b|@property --": "@layer base;",
    r"\b(color-mix|oklch|oklab|light-dark)\(": "color: color-mix(in srgb, red, blue)",
    r"\bsubgrid\b": "grid-template-rows: subgrid",
    r"overflow(-[xy])?: *clip|overflow-wrap: *anywhere": "overflow-wrap: anywhere",
    r"@media[^{]*[<>]": "@media (width < 600px) {",
    r"[{;]\s*&": ".tile { &:active { color: red; } }",
    r"<dialog\b|\bpopover\b|\.showModal\(": "<dialog open>",
    r"AbortSignal\.(timeout|any)\b": "AbortSignal.timeout(2000)",
    r"\b(structuredClone|requestIdleCallback|BroadcastChannel)\b": "structuredClone(scene)",
    r"\.(findLast(Index)?|toSorted|toReversed|toSpliced|checkVisibility)\(": "cues.findLast(f)",
    r"\.(hasOwn|groupBy|withResolvers|fromAsync|randomUUID|roundRect)\(": "Object.hasOwn(a, b)",
}
# A look-behind is an error in an old Safari's scripts, and fine in Python.
LOOK_BEHIND = r"\(\?<[=!]"


def uses(pattern, *suffixes):
    paths = [path for path in PACKAGE.rglob("*") if path.suffix in suffixes]
    # Only the single file sends this, and Pyodide needs a far newer browser.
    paths = [path for path in paths if path.name != "chart_stills.css"]
    assert {path.suffix for path in paths} == set(suffixes)
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    return [(name, use[0]) for name, text in texts.items() for use in re.finditer(pattern, text)]


@pytest.mark.parametrize(("pattern", "example"), TOO_NEW.items(), ids=TOO_NEW.values())
def test_no_script_style_or_template_uses(pattern, example):
    assert re.search(pattern, example)
    assert uses(pattern, ".js", ".css", ".html", ".svg", ".py") == []


def test_no_script_looks_behind():
    assert uses(LOOK_BEHIND, ".js", ".html") == []
