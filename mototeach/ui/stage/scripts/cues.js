// Acts out what the server has already decided: a die's roll, then rides.

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const TUMBLING_FACES = [5, 2, 6, 3, 1, 4];
const FACE_MS = 80;

async function rollDie(root, { face, tumble, hold }) {
  const die = root.querySelector(".die.big");
  if (!die) return;
  const show = (number) => die.firstElementChild.setAttribute("href", `#die-${number}`);
  if (!stillness.matches) {
    const turns = ["0deg", "200deg", "360deg"];
    die.animate({ rotate: turns, scale: [1, 0.75, 1] }, { duration: tumble, easing: "ease-out" });
    for (let i = 0; i * FACE_MS < tumble; i++) {
      show(TUMBLING_FACES[i % 6]);
      await wait(FACE_MS);
    }
  }
  show(face);
  if (hold) await wait(hold);
}

// The board already shows the riders at their ends, so each is held back until its ride.
async function ride(root, camera, rides) {
  const place = ([x, y]) => `translate(${x}px,${y}px)`;
  const around = (points) => {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    return grow([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)], 50);
  };
  const pieces = rides.map(({ rider }) => root.querySelector(`.board [data-rider="${rider}"]`));
  const numbers = [...root.querySelectorAll(".board .step")];
  rides.forEach(({ points }, i) => (pieces[i].style.transform = place(points[0])));
  for (const number of numbers) number.style.opacity = 0;
  for (const [i, { points, step }] of rides.entries()) {
    for (let n = 1; n < points.length; n++) {
      const focus = around(points);
      camera.aim({ wide: focus, focus, must: around(points.slice(n - 1, n + 2)) });
      const transform = [place(points[n - 1]), place(points[n])];
      pieces[i].style.transform = transform[1];
      pieces[i].animate({ transform }, { duration: step * 0.85, easing: "ease-in-out" });
      await wait(step);
      numbers[n - 1]?.style.removeProperty("opacity");
    }
    await wait(step);
  }
}

function popFreshCards(root) {
  if (stillness.matches) return;
  for (const card of root.querySelectorAll("[data-pop] > *")) {
    card.animate({ scale: [2, 1], rotate: ["-14deg", "0deg"] }, { duration: 500, easing: "ease-out" });
  }
}

// Answers a tap in the wrong place by pointing at the right one.
function pulse(root, selector) {
  const beat = stillness.matches ? { opacity: [1, 0.4, 1] } : { scale: [1, 1.1, 1] };
  for (const el of root.querySelectorAll(selector)) el.animate(beat, { duration: 400, iterations: 2 });
}

// "Show me". The next scene takes the finger away again.
function pointAt(root, [name, value], takesFocus) {
  const fits = (el) => el.dataset.do === name && (el.dataset.value ?? "") === value && !el.closest("[inert]");
  const target = [...root.querySelectorAll("button, [role=button]")].find(fits);
  if (!target) return;
  const finger = '<svg class="finger" x="0" y="10" width="80" height="80" viewBox="-50 -50 100 100" aria-hidden="true"><use href="#finger"/></svg>';
  target.dataset.pointed = "";
  target.insertAdjacentHTML("beforeend", finger);
  if (takesFocus) target.focus({ preventScroll: true });
}
