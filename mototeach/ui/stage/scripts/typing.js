// Sends what is typed in each box with data-typed, and knows which texts the server has yet to take.
// The browser's own "change" event will not do: it is forgotten when a redraw moves the box.

class Typing {
  // `send(name, value)` gives the number of the tap that it sent.
  constructor(root, send) {
    this.send = send;
    this.unsent = new Set();
    this.sentAs = new WeakMap();
    this.isPressed = false;
    root.addEventListener("input", ({ target }) => target.dataset.typed && this.unsent.add(target));
    root.addEventListener("keydown", ({ target, key, isComposing }) => {
      if (key === "Enter" && !isComposing && target.matches("input")) this.flush();
    });
    root.addEventListener("focusout", () => this.isPressed || this.flush());
    // The answer might move a button from under the mouse, so a press sends nothing until it ends.
    const release = () => {
      this.isPressed = false;
      this.flush(focusIn(root));
    };
    root.addEventListener("pointerdown", () => {
      this.isPressed = true;
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, { once: true });
    });
  }

  flush(except) {
    for (const box of this.unsent) {
      if (box === except) continue;
      this.unsent.delete(box);
      this.sentAs.set(box, this.send(box.dataset.typed, (box.dataset.value ?? "") + box.value));
    }
  }

  // Whether the box holds newer text than a scene that answers the taps up to `lastTap`.
  isAhead(box, lastTap) {
    return this.unsent.has(box) || this.sentAs.get(box) > lastTap;
  }
}
