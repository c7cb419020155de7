"""Nothing that we send needs more than Safari 15.0, Firefox 115 or Chrome 104.

That holds for the served app and for a class. The single file needs Safari 16.4, for
DecompressionStream and for the static blocks in Pyodide's classes.
The versions are those of MDN's browser-compat-data. This reads the sources for known features.
It does not run those browsers.
"""

import re
from pathlib import Path

import bokeh
import panel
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
    # Safari 15.0 knows it in a grid, and not in a flex box. Both know flex-end.
    r"\b(align-items|align-self|(align|justify)-content): *end\b": "align-items: end",
    r"[{;]\s*(zoom|contain|content-visibility|text-wrap|field-sizing):": "main { zoom: 0.5; }",
    r"@media[^{]*[<>]": "@media (width < 600px) {",
    r"[{;]\s*&": ".tile { &:active { color: red; } }",
    r"<dialog\b|\bpopover\b|\.showModal\(": "<dialog open>",
    r"AbortSignal\.(timeout|any)\b": "AbortSignal.timeout(2000)",
    r"\b(structuredClone|requestIdleCallback|BroadcastChannel)\b": "structuredClone(scene)",
    r"\.(findLast(Index)?|toSorted|toReversed|toSpliced|checkVisibility)\(": "cues.findLast(f)",
    r"\.(hasOwn|groupBy|withResolvers|fromAsync|randomUUID|roundRect)\(": "Object.hasOwn(a, b)",
    r"\b(OffscreenCanvas|adoptedStyleSheets|navigator\.locks|URL\.(can)?[pP]arse)\b": "URL.parse",
}
# Before Safari 16.4, a look-behind or a static block stops the whole script that holds it.
NEW_SYNTAX = r"\(\?<[=!]|\bstatic\s*\{"
LIBRARIES = [
    Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js",
    Path(panel.__file__).parent / "dist/panel.min.js",
]


def uses(pattern, *suffixes):
    paths = [path for path in PACKAGE.rglob("*") if path.suffix in suffixes]
    assert {path.suffix for path in paths} == set(suffixes)
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    return [(name, use[0]) for name, text in texts.items() for use in re.finditer(pattern, text)]


@pytest.mark.parametrize(("pattern", "example"), TOO_NEW.items(), ids=TOO_NEW.values())
def test_no_script_style_or_template_uses(pattern, example):
    assert re.search(pattern, example)
    assert uses(pattern, ".js", ".css", ".html", ".svg", ".py") == []


def test_our_scripts_have_no_newer_syntax_and_no_call_that_only_the_served_app_fills_in():
    assert uses(rf"{NEW_SYNTAX}|\.at\(", ".js", ".html") == []


@pytest.mark.parametrize("script", LIBRARIES, ids=lambda script: script.name)
def test_the_served_apps_libraries_have_no_newer_syntax(script):
    assert re.findall(NEW_SYNTAX, script.read_text(encoding="utf-8")) == []


def test_only_the_single_file_unpacks_streams():
    assert uses(r"\b(Dec|C)ompressionStream\b", ".js", ".html") == [
        ("worker.js", "DecompressionStream")
    ]
