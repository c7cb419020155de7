// Runs Python. The first message brings the files, and says whether this worker has the page or the long jobs.

const asModule = (bytes) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);

const ROLES = {
  page: `
from pathlib import Path
from mototeach.hosts.bundle.browser import Browser
from mototeach.hosts.bundle.tab import Tab
from mototeach.ui.stage import markup
markup.keep_compiled(Path("/site/templates"))
Tab(Browser(Path("/store"))).answer`,
  jobs: `
from pathlib import Path
from mototeach.core.host import use
from mototeach.hosts.bundle.browser import Browser, work
use(Browser(Path("/store")))
work`,
};

async function start({ role, parts, sizes, lock }) {
  // Each is read once, and must not stay in memory.
  const unpacked = (name) => {
    const { body } = new Response(parts[name]);
    delete parts[name];
    return body.pipeThrough(new DecompressionStream("gzip"));
  };
  const bytes = async (name) => new Uint8Array(await new Response(unpacked(name)).arrayBuffer());
  // Pyodide asks for its parts by address. Nothing else can be fetched.
  self.fetch = async (url) => new Response(unpacked(`${url}`.split("/").pop()), { headers: { "Content-Type": "application/wasm" } });
  const site = bytes("site");
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => bytes(name).then(asModule)));
  const pyodide = await loader.loadPyodide({ indexURL: "file:///", lockFileContents: lock, createPyodideModule: runtime.default });
  const all = await site;
  let at = 0;
  for (const [name, size] of sizes) {
    pyodide.FS.mkdirTree(`/site/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/site/${name}`, all.subarray(at, (at += size)), { canOwn: true });
  }
  // Looking for garbage among the libraries would take a tenth of the start.
  const answer = pyodide.runPython(`import gc, sys\ngc.disable()\nsys.path.append("/site")\n${ROLES[role]}`);
  const call = pyodide.runPython(`
gc.freeze()
gc.enable()
from pyodide.ffi import JsBuffer, to_js
lambda answer, *given: to_js(answer(*(it.to_bytes() if isinstance(it, JsBuffer) else it for it in given)))`);
  return (...given) => call(answer, ...given);
}

// Pyodide only logs a failure to start its WebAssembly, and then waits for ever.
function failureToStart() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    self.onunhandledrejection = ({ reason }) => reject(reason);
    WebAssembly.instantiateStreaming = (...given) => {
      const started = instantiate(...given);
      started.catch(reject);
      return started;
    };
  });
}

let python;

onmessage = async ({ data }) => {
  try {
    if (python) return postMessage({ answer: python(...data) });
    if (data.probe) return postMessage({ answer: await data.probe.text().catch(() => "") });
    python = await Promise.race([failureToStart(), start(data)]);
    postMessage({});
  } catch (error) {
    postMessage({ failure: `${error}\n${error.stack}` });
  }
};
