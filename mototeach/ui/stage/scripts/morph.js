// Changes the page into new markup in place, so that focus and a finger's press survive a redraw.
// Idiomorph 0.8.0 does the work, and is told here what belongs to the browser.
// data-slot marks an element whose children the browser keeps; data-own lists attributes it keeps.

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function ownAttributes(el, wanted) {
  const own = wanted.dataset.own?.split(" ") ?? [];
  if (el.style.length && [el, wanted].every((each) => each.matches(MEASURED.join()))) own.push("style");
  // What is being typed stays, until the server has taken it and has a new value.
  const isTyped = el.dataset.typed && el.matches(":focus") && el.defaultValue === wanted.defaultValue;
  if (isTyped || (el.type === "range" && el.matches(":active"))) own.push("value");
  return own;
}

function morph(node, wanted, morphStyle = "outerHTML") {
  let own = [];
  const callbacks = {
    beforeNodeMorphed(el, next) {
      if (!el.dataset) return;
      if (el.dataset.slot !== next.dataset.slot) el.replaceChildren();
      own = ownAttributes(el, next);
    },
    beforeAttributeUpdated: (name) => !own.includes(name),
    beforeNodeRemoved: (el) => !el.parentNode.dataset?.slot,
  };
  Idiomorph.morph(node, wanted.cloneNode(true), { morphStyle, callbacks });
}
