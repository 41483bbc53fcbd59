// Small helpers for building the page. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

/** Makes an element. Properties with a hyphen are attributes; false and null children are left out. */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

const drawnFrom = new WeakMap();

/** Rebuilds an element only when `facts` change, so that a button never vanishes under a finger. */
export function redraw(element, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...build().filter(Boolean));
}

export function openDialog(dialog) {
  dialog.querySelector(".problem").textContent = "";
  dialog.querySelector(".close").onclick = () => dialog.close();
  if (!dialog.open) dialog.showModal();
}

/** Tells of a problem in the topmost dialog, or else in `place`. */
export function showProblem(message, place) {
  const shown = [...document.querySelectorAll("dialog[open] .problem")].pop() ?? place;
  shown.textContent = message;
  shown.scrollIntoView({ block: "nearest" });
}

/** What this browser remembers. Some, in private mode, only manage that until a reload. */
export function kept(key, otherwise) {
  let value = otherwise;
  try {
    value = JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {}
  const set = (next) => {
    value = next;
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {}
  };
  set(value);
  return { get: () => value, set };
}

export const percent = (share) => `${Math.round(100 * share)}%`;

export const posePicture = (pose) => make("img", { src: `/static/poses/${pose}.png`, alt: "" });

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
