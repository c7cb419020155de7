// Finds what cannot be read or reached on a screen. It runs before the page's own scripts.
(() => {
  const SLACK = 2.5;
  const FINGER = 43.9;
  const CONTROLS = "button, a[href], input:not(.unseen), textarea, select, label.button, .mark";
  // These hide on purpose what does not fit in them.
  const WINDOWS = ".board, .story:not(.log), .stretches";
  // Only a table of any width may scroll sideways.
  const SIDEWAYS = ".register";

  const box = (el) => el.getBoundingClientRect();
  const middle = (el) => { const { x, y, width, height } = box(el); return { x: x + width / 2, y: y + height / 2 }; };
  const parent = (el) => el.parentElement;
  const around = (el) => (el && !el.matches(".app") ? [el, ...around(parent(el))] : el ? [el] : []);
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const meet = (a, b) => { const c = common(a, b); return Math.min(c.right - c.left, c.bottom - c.top) > SLACK; };
  const beyond = (a, b) => Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom);
  const name = (el) => `<${el.getAttribute("class")?.trim() || el.localName}> ${el.textContent.trim().replace(/\s+/g, " ").slice(0, 24)}`;
  const style = (el) => getComputedStyle(el);
  const scrolls = (el) => style(el).overflowY === "auto";
  const clips = (el) => style(el).overflowY !== "visible";
  const isShown = (el) => el.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    && !around(el).some((each) => style(each).clipPath !== "none") && !el.closest(".over > .board");
  // It floats over what scrolls under it.
  const floats = (el) => around(el).some((each) => style(each).position === "sticky");

  // All that scrolling can bring into sight. Nothing above or left of the start can be.
  function extent(el) {
    if (!scrolls(el)) return box(el);
    const [left, top] = [box(el).left - el.scrollLeft, box(el).top - el.scrollTop];
    const right = el.matches(SIDEWAYS) ? left + el.scrollWidth : box(el).right;
    return { left, top, right, bottom: top + el.scrollHeight + 2 * el.clientTop };
  }

  function linesOfText(layer) {
    const lines = [];
    const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
    for (const range = new Range(); walker.nextNode(); ) {
      const node = walker.currentNode;
      if (!node.data.trim() || !isShown(parent(node))) continue;
      range.selectNode(node);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        lines.push({ node, el: parent(node), left, right, top: top + height / 5, bottom: bottom - height / 5 });
      }
    }
    return lines;
  }

  function* textFaults(layer) {
    const lines = linesOfText(layer);
    const seenFrom = (line, other) => around(line.el).filter((el) => clips(el) && (!scrolls(el) || !el.contains(other.el)))
      .reduce((part, el) => common(part, box(el)), line);
    for (const [i, one] of lines.entries()) {
      for (const other of lines.slice(i + 1)) {
        // Routes that share a cell draw its number twice, in just the same place.
        const isSame = one.node === other.node || (one.node.data === other.node.data && !beyond(one, other));
        const cross = !isSame && meet(one, other) && meet(seenFrom(one, other), seenFrom(other, one));
        // The cards of a fan lie on each other.
        if (cross && !one.el.closest(".fan")?.contains(other.el) && floats(one.el) === floats(other.el)) yield `overlap: ${name(one.el)} and ${name(other.el)}`;
      }
      for (const el of one.el.closest(WINDOWS) ? [] : around(one.el)) {
        const { textOverflow, borderTopWidth, backgroundColor, display, position } = style(el);
        if (textOverflow === "ellipsis") break;
        const isDrawn = display !== "inline" && (borderTopWidth !== "0px" || backgroundColor !== "rgba(0, 0, 0, 0)");
        if ((isDrawn || clips(el)) && beyond(one, extent(el)) > Math.max(0, SLACK - el.clientTop)) yield `spills: ${name(one.el)} out of ${name(el)}`;
        if (scrolls(el) || position === "absolute") break;
      }
    }
  }

  // A box that sticks out of its holder lies over or under a neighbour.
  function* boxFaults(layer) {
    for (const el of layer.querySelectorAll(":not(svg *)")) {
      const { position, display, translate, rotate } = style(el);
      const isInFlow = position !== "absolute" && !["inline", "contents"].includes(display) && translate === "none" && rotate === "none";
      if (!isInFlow || !box(el).height || parent(el).closest(`${WINDOWS}, [data-slot]`) || !isShown(el)) continue;
      const holder = around(parent(el)).find((each) => !["inline", "contents"].includes(style(each).display));
      if (beyond(box(el), extent(holder)) > 2 * SLACK) yield `sticks out: ${name(el)} of ${name(holder)}`;
    }
  }

  function* controlFaults(layer) {
    for (const el of layer.querySelectorAll(CONTROLS)) {
      if (el.closest("[inert]") || !isShown(el)) continue;
      // A move that the camera leaves out has a button in the panel, unless it is the chosen one.
      if (el.matches(".board .mark[aria-pressed=false]") && layer.querySelector(".options, .cards") && beyond(box(el), box(el.closest(".board"))) > 0) continue;
      const scrolled = around(parent(el)).filter(scrolls).map((each) => [each, each.scrollLeft, each.scrollTop]);
      for (const [each] of scrolled) {
        const [across, down] = [middle(el).x - middle(each).x, middle(el).y - middle(each).y];
        each.scrollBy(each.matches(SIDEWAYS) ? across : 0, down);
      }
      const { width, height } = box(el);
      const board = el.closest(".board");
      // A board that must show a whole position has buttons for its letters beside it.
      const mayBeSmall = el.matches(".route") || (board && JSON.parse(board.dataset.shots).zoomOut);
      if (Math.min(width, height) < FINGER && !mayBeSmall) yield `small: ${name(el)}`;
      if (beyond(box(el), box(board ?? el.closest(".app"))) > SLACK) yield `outside: ${name(el)}`;
      else if (!el.contains(el.getRootNode().elementFromPoint(middle(el).x, middle(el).y))) yield `covered: ${name(el)}`;
      for (const [each, ...before] of scrolled) each.scrollTo(...before);
    }
  }

  function* riderFaults(layer) {
    const rider = layer.querySelector(".spot") && layer.querySelector(".track .piece.active .halo");
    if (rider && beyond(box(rider), box(rider.closest(".board"))) > box(rider).height / 8) yield "outside: the rider to count from";
  }

  // A chart's words are only paint, so they are noted as they are drawn.
  const painted = new Map();
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) {
      painted.delete(this.canvas);
      clearRect.apply(this, area);
    },
    fillText(text, x, y) {
      const size = this.measureText(text);
      const corners = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight].flatMap((across) =>
        [y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent].map((down) => this.getTransform().transformPoint({ x: across, y: down })));
      const [xs, ys] = [corners.map((p) => p.x), corners.map((p) => p.y)];
      const word = { text, font: this.font, left: Math.min(...xs) - 2, right: Math.max(...xs) + 2, top: Math.min(...ys), bottom: Math.max(...ys) };
      if (text.trim()) painted.set(this.canvas, [...(painted.get(this.canvas) ?? []), word]);
      fillText.call(this, text, x, y);
    },
  });
  const charts = () => [...painted].filter(([canvas]) => box(canvas).width);

  function* chartFaults() {
    for (const [{ width, height }, words] of charts()) {
      for (const [i, word] of words.entries()) {
        if (beyond(word, { left: 0, top: 0, right: width, bottom: height }) > SLACK) yield `cut off in a chart: ${word.text}`;
        if (word.font.match(/([\d.]+)px/)[1] < 10) yield `tiny in a chart: ${word.text}`;
        for (const other of words.slice(i + 1)) if (meet(word, other)) yield `overlap in a chart: ${word.text} and ${other.text}`;
      }
    }
  }

  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  async function chartsAreDrawn() {
    for (let [before, still, frames] = ["", 0, 0]; still < 5; frames++) {
      if (frames > 1200) throw new Error("The chart is never drawn");
      await frame();
      const plots = [...Bokeh.index.all_views()].filter((view) => view.model.type === "Figure");
      // If one paint overtakes another, Bokeh draws the plot but never settles its `ready` again.
      await Promise.race([Promise.all(plots.map((plot) => plot.ready)), new Promise((resolve) => setTimeout(resolve, 150))]);
      const now = JSON.stringify(charts());
      still = now === before && plots.length === charts().length ? still + 1 : 0;
      before = now;
    }
  }

  // Rules of the folders' sheets that would apply here, had their sheet been sent.
  const rulesOf = (sheet) => [...sheet.cssRules].filter((rule) => rule.selectorText);
  let everyRule;
  window.unsentStyles = (app, css) => {
    if (!everyRule) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      everyRule = rulesOf(sheet);
    }
    const sent = new Set(rulesOf(app.querySelector("style").sheet).map((rule) => rule.cssText));
    const applies = (rule) => app.querySelector(rule.selectorText.replaceAll(/:where\(.*?\) /g, ""));
    return everyRule.filter((rule) => !sent.has(rule.cssText) && applies(rule)).map((rule) => `not sent: ${rule.selectorText}`);
  };

  window.layoutFaults = async (app) => {
    await frame();
    const modal = [...app.querySelectorAll("[aria-modal]")].pop();
    const layer = modal?.parentElement ?? app.querySelector(".scene");
    const hasCharts = window.Bokeh && layer.querySelector("[data-slot=charts]");
    if (hasCharts) await chartsAreDrawn();
    for (const animation of app.getAnimations({ subtree: true })) animation.cancel();
    const page = document.documentElement;
    const pageScrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
    const checks = [textFaults, boxFaults, controlFaults, riderFaults, ...(hasCharts ? [chartFaults] : [])];
    const faults = checks.flatMap((check) => [...check(layer)]);
    return [...new Set(faults), ...(pageScrolls ? ["the page scrolls"] : [])];
  };
})();
