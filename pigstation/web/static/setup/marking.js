// Marks the mat with a drag across the camera's picture.

import { byId } from "../shared/dom.js";
import { place } from "./sight.js";

const view = byId("view");
let corner = null;

export const isMarking = () => corner !== null;

function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  return shares.map((share) => Math.min(1, Math.max(0, share)));
}

const markedBy = (event) =>
  [Math.min, Math.max].flatMap((pick) => pointOf(event).map((at, axis) => pick(at, corner[axis])));

export function letMatBeMarked(whenMarked) {
  view.onpointerdown = (event) => {
    if (!view.classList.contains("markable")) return;
    corner = pointOf(event);
    view.setPointerCapture(event.pointerId);
  };
  view.onpointermove = (event) => corner && place(byId("mat"), markedBy(event));
  view.onpointercancel = () => (corner = null);
  view.onpointerup = (event) => {
    if (corner) whenMarked(markedBy(event));
    corner = null;
  };
}
