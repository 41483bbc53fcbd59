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

export const posePicture = (pose) => make("img", { src: `/static/poses/${pose}.png`, alt: "" });

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
