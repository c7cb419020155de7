// Changes the page into new markup in place, so that focus and a finger's press survive a redraw.
// data-slot marks an element whose children the browser keeps; data-own lists attributes it keeps.

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function morphChildren(parent, wanted) {
  const have = [...parent.childNodes];
  const want = [...wanted.childNodes];
  want.forEach((node, i) => {
    if (i < have.length) morph(have[i], node);
    else parent.append(node.cloneNode(true));
  });
  for (const spare of have.slice(want.length)) spare.remove();
}

function morph(node, wanted) {
  if (node.nodeName !== wanted.nodeName || node.dataset?.slot !== wanted.dataset?.slot) {
    node.replaceWith(wanted.cloneNode(true));
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
  } else {
    // What is being typed stays, until the server has taken it and has a new value.
    if (node.dataset.typed && (node.defaultValue !== wanted.defaultValue || !node.matches(":focus"))) {
      node.value = wanted.value;
    }
    const own = wanted.dataset.own?.split(" ") ?? [];
    if (node.style.length && [node, wanted].every((el) => el.matches(MEASURED.join()))) own.push("style");
    for (const name of node.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && !own.includes(name)) node.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    if (node.type === "range" && !node.matches(":active")) node.value = wanted.value;
    if (!wanted.dataset.slot) morphChildren(node, wanted);
  }
}
