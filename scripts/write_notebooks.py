"""Writes everything in notebooks/ afresh: the lessons' English notebooks, and all stored outputs.

The tours are written by hand, and only their outputs are renewed. A live output is stored as its
still, because Panel's scripts alone would add 12 MB to a notebook.
"""

import ast
import json
import os
import random
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import holoviews as hv

import mototeach as mt
from mototeach.hosts.after import After, printed, still_of
from mototeach.ui.components.stills import joined
from mototeach.ui.notebook.writing import Cell, as_text, notebooks, output

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"


def main() -> None:
    found = notebooks()
    for path, cells in found.items():
        if path.startswith("teacher/"):
            fill_in(cells, with_answers=True)
    for tour in sorted(FOLDER.glob("[a-z]*.ipynb")):
        cells = json.loads(tour.read_bytes())["cells"]
        found[tour.name] = [cell | {"outputs": []} if "outputs" in cell else cell for cell in cells]
        fill_in(found[tour.name], with_answers=False)
    for path, cells in found.items():
        (FOLDER / path).write_bytes(as_text(cells).encode())


def fill_in(cells: list[Cell], *, with_answers: bool) -> None:
    """Runs the cells, and stores the outputs of those that have none yet."""
    names: dict[str, Any] = {}
    random.seed(1)
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        with redirect_stdout(StringIO()) as stream:
            value = run("".join(cell["source"]), names)
        if cell["outputs"]:
            continue
        if text := stream.getvalue():
            cell["outputs"] += [{"name": "stdout", "output_type": "stream", "text": text}]
        if isinstance(value, After) and with_answers:
            text = printed(value.things[0])
            cell["outputs"] += [output({"text/plain": text} if text else stored(*value.things))]
        elif value is not None:
            cell["outputs"] += [output(stored(value))]


def run(source: str, names: dict[str, Any]) -> object:
    """Runs a cell's code as a kernel would, and gives the value of its last line."""
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<cell>", "exec"), names)
    return eval(ast.unparse(last), names) if last else None


def stored(value: Any, *beside: object) -> dict[str, str]:
    """Gives a value in the MIME types that show with no kernel and no script."""
    if isinstance(value, hv.Bars | hv.Overlay):
        bars = value.traverse(specs=[hv.Bars])[0]
        across, up, *_ = bars.dimensions(label=True)
        value = mt.bars(dict(zip(bars[across], bars[up], strict=True)), across, up)
    if svg := joined(map(still_of, (value, *beside)), across=True):
        return {"image/svg+xml": svg, "text/plain": "Run this cell to see its picture."}
    if hasattr(value, "_repr_html_"):
        return {"text/html": value._repr_html_(), "text/plain": repr(value)}
    return {"text/plain": repr(value)}


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as store:
        os.environ["MOTOTEACH_DATA"] = store
        main()
