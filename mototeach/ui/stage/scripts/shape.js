// Tells the styles how much room there is. Safari 15 has no container queries, and in a notebook
// the window's size says nothing. A rule for one shape begins with :where(.shape).

const SHAPES = {
  portrait: (w, h) => w <= h,
  landscape: (w, h) => w > h,
  high: (w, h) => w > h && h >= 745,
  low: (w, h) => w > h && h < 745,
  lower: (w, h) => w > h && h < 690,
  lowest: (w, h) => w > h && h < 520,
  slim: (w, h) => w <= h && w < 740,
  phone: (w, h) => w < 600 || h < 520,
  "under-900": (w) => w < 900,
  "under-1000": (w) => w < 1000,
  "under-1200": (w) => w < 1200,
  "under-1500": (w) => w < 1500,
};
// Inside each of these, --w and --h are a hundredth of its room. Outer ones come first.
const MEASURED = [".screen", ".easel, .fan, .charts", ".playing-card:not(.mini)"];

function roomIn(el) {
  const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(el);
  const both = (one, other) => parseFloat(one) + parseFloat(other);
  return [el.clientWidth - both(paddingLeft, paddingRight), el.clientHeight - both(paddingTop, paddingBottom)];
}

function measure(app) {
  if (!app.clientWidth) return;
  let room = roomIn([...app.querySelectorAll(".screen")].pop());
  // A part is laid out as it is on a tablet, or on a phone if it is that narrow.
  if (app.matches(".part")) room = room[0] < 380 ? [360, 640] : [1024, 720];
  for (const [shape, fits] of Object.entries(SHAPES)) app.classList.toggle(shape, fits(...room));
  app.classList.toggle("one-line", app.querySelector(".waiting") !== null);
  for (const selector of MEASURED) {
    for (const [el, [w, h]] of [...app.querySelectorAll(selector)].map((el) => [el, roomIn(el)])) {
      el.style.setProperty("--w", `${w / 100}px`);
      el.style.setProperty("--h", `${h / 100}px`);
    }
  }
}
