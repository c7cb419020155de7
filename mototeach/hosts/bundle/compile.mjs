// Compiles every module and template under ./tree. Only Pyodide's own Python can write them for it.

import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/tree", "tree");
pyodide.mountNodeFS("/site", "tree/site");
pyodide.runPython(`
import pathlib, py_compile, sys
for path in pathlib.Path("/tree").rglob("*.py"):
    name = path.relative_to("/tree").as_posix()
    # The libraries lose their docstrings and asserts.
    level = 0 if "mototeach" in path.parts else 2
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, f"{path}c", name, True, level, unchecked)
    path.unlink()

sys.path.append("/site")
from mototeach.ui.stage import markup
(compiled := pathlib.Path("/site/templates")).mkdir()
markup.keep_compiled(compiled)
markup.compile_all()
`);
