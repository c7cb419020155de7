// Carries the stage's taps to Python, and shows a scene once its store is kept.

class Model extends PlainModel {
  python = new Python("page");
  keeper = new Keeper();
  queue = this.python.ready;

  send_msg(message) {
    this.order("hear", JSON.stringify(message));
  }

  open() {
    return this.order("open", JSON.stringify([location.search.slice(1), navigator.languages.join()]));
  }

  order(name, value) {
    return (this.queue = this.queue.then(() => this.carryOut(name, value)));
  }

  async carryOut(name, value) {
    const wasKeeping = this.keeper.isKeeping;
    const { messages, call } = await this.keeper.around((stored) => this.python.post([name, value, stored]));
    if (name === "open") this.stage?.startAgain();
    for (const message of JSON.parse(messages)) this.take(message);
    if (wasKeeping && !this.keeper.isKeeping) this.order("not_kept", "");
    if (call) runJob(call).then((outcome) => this.order("done", outcome));
  }
}

class FileStage extends Stage {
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
