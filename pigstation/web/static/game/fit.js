// Sizes what depends on the room that it has. Safari before 16 has no container units to do this.

import { byId } from "../shared/dom.js";

/** Whole words are tried first, down to a size in pixels. After that, words may break. */
const ATTEMPTS = [
  ["normal", 10],
  ["anywhere", 6],
];
const FITTED = ".fitted, #big-buttons > button, #pad button";
const STEP = 0.93;
/** Above this ratio of height to width, the words go under the picture and not beside it. */
const TALL = 0.78;
/** A scene that is lower than this runs its words together, and has a smaller picture. */
const LOW_PIXELS = 125;
const SMALL_PIXELS = 220;
/** A player's row that is smaller than this has no room for a note under the name. */
const ROOMY = { width: 150, height: 42 };

const fittedFor = new WeakMap();

const overflows = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;

/** Makes the text as large as fits, up to the size that the style sheet gives it. */
function shrinkToFit(box) {
  const key = `${box.clientWidth} ${box.clientHeight} ${box.textContent}`;
  if (!box.clientWidth || fittedFor.get(box) === key) return;
  fittedFor.set(box, key);
  box.style.fontSize = "";
  const largest = parseFloat(getComputedStyle(box).fontSize);
  for (const [wrap, smallest] of ATTEMPTS) {
    box.style.overflowWrap = wrap;
    for (let size = largest; size >= smallest; size *= STEP) {
      box.style.fontSize = `${size}px`;
      if (!overflows(box)) return;
    }
  }
}

/** Tells the style sheets the size of `measured`, as `--box-width` and `--box-height`. */
function publishSize(element, measured = element) {
  element.style.setProperty("--box-width", `${measured.clientWidth}px`);
  element.style.setProperty("--box-height", `${measured.clientHeight}px`);
}

export function fitToScreen() {
  const [scene, players, picture] = ["scene", "players", "picture"].map(byId);
  scene.dataset.shape = scene.offsetHeight > TALL * scene.offsetWidth ? "tall" : "wide";
  scene.toggleAttribute("data-low", scene.offsetHeight < LOW_PIXELS);
  publishSize(scene);
  publishSize(picture);
  picture.toggleAttribute(
    "data-small",
    Math.min(picture.clientWidth, picture.clientHeight) < SMALL_PIXELS,
  );
  if (players.firstChild) {
    const { offsetWidth, offsetHeight } = players.firstChild;
    publishSize(players, players.firstChild);
    players.toggleAttribute("data-tight", offsetWidth < ROOMY.width || offsetHeight < ROOMY.height);
  }
  for (const box of document.querySelectorAll(FITTED)) shrinkToFit(box);
}

const observer = new ResizeObserver(fitToScreen);
for (const id of ["players", "scene", "recap", "pile-players", "pad"]) observer.observe(byId(id));
