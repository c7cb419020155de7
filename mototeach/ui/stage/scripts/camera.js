// Chooses which part of the board is in sight. Boxes are [left, top, right, bottom].

const SMALLEST_CELL = 0.445; // pixels a unit: a cell of 100 units stays a 44 px target
const LARGEST_ZOOMED_CELL = 0.54;
const LARGEST_CELL = 0.8;
const MARGIN = 30;
const HALO = 12; // how far a rider's picture reaches out of its cell
const GLIDE_MS = 350;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const grow = ([l, t, r, b], by) => [l - by, t - by, r + by, b + by];

class Camera {
  constructor(root) {
    this.root = root;
    this.box = null; // where it is going
    this.shown = null; // where it is
    this.overview = false;
    this.shapes = [];
  }

  get board() {
    return this.root.querySelector(".board");
  }

  toggleOverview() {
    this.overview = !this.overview;
    this.aim();
  }

  // `instead` replaces the board's own focus, while a ride is acted out.
  aim(instead = {}, glide = true) {
    const board = this.board;
    if (!board?.clientWidth || !board.clientHeight) return void (this.box = this.shown = null);
    const { whole, wide, focus, must, cells, zoomOut } = { ...JSON.parse(board.dataset.shots), ...instead };
    const size = [board.clientWidth, board.clientHeight];
    const fit = (box) => Math.min(size[0] / (box[2] - box[0]), size[1] / (box[3] - box[1]));
    const fitsWhole = fit(whole) >= SMALLEST_CELL;
    let scale = Math.min(fit(whole), LARGEST_CELL);
    if (!fitsWhole && !this.overview) {
      // What must be seen comes before a finger's size. The panel has a button for each move.
      const smallest = zoomOut ? 0 : fit(must) < SMALLEST_CELL ? fit(grow(must, HALO)) : SMALLEST_CELL;
      scale = clamp(fit(grow(wide, MARGIN)), smallest, LARGEST_ZOOMED_CELL);
    }
    this.root.classList.toggle("small-cells", !fitsWhole && !zoomOut && fit(must) < SMALLEST_CELL);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const span = size[axis] / scale;
      const along = (box) => [box[axis], box[axis + 2]];
      // Start from where the camera is, so that it moves no more than it has to.
      const [from, to] = along(this.box ?? focus);
      let middle = (from + to) / 2;
      for (const [low, high] of [grow(wide, 100), whole, wide, focus, grow(must, HALO), must].map(along)) {
        const ends = [low + span / 2, high - span / 2];
        middle = clamp(middle, Math.min(...ends), Math.max(...ends));
      }
      const [low, high] = along(whole);
      if (high - low <= span + 1) middle = (low + high) / 2;
      return [middle - span / 2, middle + span / 2];
    });
    this.box = [left, top, right, bottom];
    const needsMap = !fitsWhole && (this.overview || scale > fit(whole));
    this.placeMap(needsMap, cells, focus, scale);
    this.glide(glide && !stillness.matches ? GLIDE_MS : 0);
  }

  // The small map takes the corner where it hides the least.
  placeMap(isNeeded, cells, focus, scale) {
    const map = this.board.querySelector(".map");
    if (!isNeeded) return void delete map.dataset.corner;
    map.dataset.corner ??= "top right";
    const [w, h] = [map.offsetWidth + 8, map.offsetHeight + 8].map((px) => px / scale);
    const hidden = (corner) => {
      const left = corner.includes("left") ? this.box[0] : this.box[2] - w;
      const top = corner.includes("top") ? this.box[1] : this.box[3] - h;
      const overlap = ([l, t, r, b]) =>
        Math.max(0, Math.min(r, left + w) - Math.max(l, left)) *
        Math.max(0, Math.min(b, top + h) - Math.max(t, top));
      return cells.reduce((sum, [x, y]) => sum + 100 * overlap(grow([x, y, x, y], 50)), overlap(focus));
    };
    const corners = [map.dataset.corner, "top right", "bottom right", "top left", "bottom left"];
    map.dataset.corner = corners.reduce((best, next) => (hidden(next) < hidden(best) ? next : best));
  }

  glide(ms) {
    cancelAnimationFrame(this.frame);
    const from = this.shown ?? this.box;
    const to = this.box;
    const began = performance.now();
    const moves = ms && to.some((edge, i) => Math.abs(edge - from[i]) > 0.5);
    const draw = () => {
      const part = moves ? clamp((performance.now() - began) / ms, 0, 1) : 1;
      const eased = part * (2 - part);
      this.show(to.map((edge, i) => from[i] + (edge - from[i]) * eased));
      if (part < 1) this.frame = requestAnimationFrame(draw);
    };
    draw();
  }

  show(box) {
    if (!this.board) return;
    this.shown = box;
    const view = { x: box[0], y: box[1], width: box[2] - box[0], height: box[3] - box[1] };
    this.board.querySelector(".track").setAttribute("viewBox", Object.values(view).join(" "));
    this.keepNearShapes(box);
    const frame = this.board.querySelector(".frame");
    for (const [name, value] of Object.entries(view)) frame.setAttribute(name, value);
  }

  // A long track has thousands of shapes, which slow every redraw, so only near ones are in the page.
  keepNearShapes(view) {
    const backdrop = this.board.querySelector("[data-slot=backdrop]");
    if (!this.shapes.length) {
      this.shapes = [...backdrop.children].map((el) => ({ el, box: el.getBBox() }));
    }
    const [left, top, right, bottom] = grow(view, MARGIN);
    const near = this.shapes
      .filter(({ box: b }) => b.x < right && b.y < bottom && b.x + b.width > left && b.y + b.height > top)
      .map(({ el }) => el);
    const wanted = new Set(near);
    for (const el of [...backdrop.children]) if (!wanted.has(el)) el.remove();
    near.forEach((el, i) => backdrop.children[i] === el || backdrop.insertBefore(el, backdrop.children[i] ?? null));
  }

  // The square under a pointer, as "x,y" in cells.
  squareAt(event) {
    const toTrack = this.board.querySelector(".track").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toTrack);
    return `${Math.round(x / 100)},${Math.round(y / 100)}`;
  }
}
