// Stands in for Panel, in a class and in the single file. `given` has the styles and the sprites.

class PlainModel {
  esm_constants = { sprites: given.sprites };
  is_sized = true;
  is_part = false;
  listeners = {};
  chartBox = Object.assign(document.createElement("div"), { className: "still-charts" });

  on(name, listener) {
    this.listeners[name] = listener;
  }

  get_child() {
    return this.chartBox;
  }

  take({ custom, charts, ...changed }) {
    if (custom) this.listeners["msg:custom"](custom);
    if (charts !== undefined) morph(this.chartBox, parse(charts), "innerHTML");
    Object.assign(this, changed);
    for (const key in changed) this.listeners[key]?.();
  }

  // Once the first scene has been taken.
  show(Kind) {
    const home = document.querySelector("#stage");
    const shadow = home.attachShadow({ mode: "open" });
    shadow.append(Object.assign(document.createElement("style"), { textContent: given.styles }));
    const view = { el: home, model: { references: () => [], document: { on_event() {} } } };
    this.stage = new Kind(this, view);
    shadow.append(this.stage.el);
  }
}
