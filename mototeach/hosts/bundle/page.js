// Carries the stage's taps to Python, and shows a scene once its store is kept.

const LANGUAGE = "MotoTeach language";
// How a file of saved work begins.
const SAVED_WORK = "SQLite format 3";

// A browser that refuses to store throws at the mere mention of `localStorage`.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

class Model extends PlainModel {
  python = new Python("page");
  keeper = new Keeper();
  queue = this.python.ready;
  toldKept = true;

  send_msg(message) {
    this.order("message", JSON.stringify(message));
  }

  open() {
    const languages = [withStorage((storage) => storage.getItem(LANGUAGE)), ...navigator.languages];
    return this.order("open", JSON.stringify([location.search.slice(1), languages.filter(Boolean).join()]));
  }

  order(name, value) {
    return (this.queue = this.queue.then(() => this.carryOut(name, value)));
  }

  async carryOut(name, value) {
    const { messages, call, file } = await this.keeper.around((stored) => this.python.post([name, value, stored]));
    if (name === "open") this.stage?.startAgain();
    for (const message of JSON.parse(messages)) this.take(message);
    if (file) download(file);
    // Telling Python is itself a try, and must not set off another.
    if (name !== "kept" && this.keeper.isKeeping !== this.toldKept) this.order("kept", (this.toldKept = this.keeper.isKeeping));
    if (call) runJob(call).then((outcome) => this.order("done", outcome));
  }
}

class FileStage extends Stage {
  constructor(model, view) {
    super(model, view);
    // It comes before the stage's own listener, which knows nothing of saved work.
    this.el.addEventListener("change", (event) => {
      if (event.target.dataset.upload !== "open") return;
      event.stopPropagation();
      const input = event.target;
      this.patiently(() => this.openFile(input));
    }, { capture: true });
  }

  async openFile(input) {
    const [file] = input.files;
    const start = await file?.slice(0, SAVED_WORK.length).text().catch(() => "");
    if (start !== SAVED_WORK) return upload(input, this.ask.bind(this));
    // One byte past the limit is enough for Python to refuse it.
    const bytes = await file.slice(0, given.maxWorkBytes + 1).arrayBuffer().catch(() => []);
    input.value = "";
    await this.model.order("open_work", new Uint8Array(bytes));
  }

  showAddress(before) {
    super.showAddress(before);
    const chosen = new URLSearchParams(this.scene.address).get("lang");
    if (chosen) withStorage((storage) => storage.setItem(LANGUAGE, chosen));
  }

  // A reload would take seconds, and lose what the browser has refused to keep.
  goBack() {
    this.model.open();
  }

  // The new page counts its scenes and screens from the start.
  startAgain() {
    Object.assign(this, { received: 0, sent: 0, scene: null });
  }

  // Python may be slow on an old tablet, but there is no line to lose.
  goOffline() {}
}

// Python has stopped for good. All that was shown is stored, so starting again loses nothing.
addEventListener("unhandledrejection", () => model.queue.catch(() => model.stage && location.reload()));

const model = new Model();
model.open().then(() => {
  model.show(FileStage);
  document.querySelector("#starting").remove();
}, (error) => {
  console.error(error);
  cannotStart();
});
