// Locks the focus and the exposure where the browser allows, so that they do not chase each hand.
//
// They are locked once the station is sure of the pigs, which shows that both are right, and freed
// again when the light changes or the phone is moved.

import { trackOf } from "./lens.js";

/** Each mode, and the settings that hold it where it is. */
const HELD_BY = {
  focusMode: ["focusDistance"],
  exposureMode: ["exposureTime", "iso"],
  whiteBalanceMode: [],
};
const [COLUMNS, ROWS] = [16, 9];
const CHANGED_LEVELS = 25;
const LOOKS_BEFORE_FREEING = 3;
const SETTLING_MS = 700;

const canvas = Object.assign(document.createElement("canvas"), { width: COLUMNS, height: ROWS });
const pen = canvas.getContext("2d", { willReadFrequently: true });
let locked = null; // The track, and how its picture looked.
let changedLooks = 0;
let modes = Object.keys(HELD_BY);

function look(video) {
  pen.drawImage(video, 0, 0, COLUMNS, ROWS);
  return pen.getImageData(0, 0, COLUMNS, ROWS).data.filter((_, at) => at % 4 === 1);
}

/** A hand covers less than half of the picture. */
function hasChanged(video) {
  const changed = look(video).filter((now, at) => Math.abs(now - locked.look[at]) > CHANGED_LEVELS);
  return changed.length > (COLUMNS * ROWS) / 2;
}

function setModes(track, value) {
  const [offered, settings] = [track.getCapabilities?.() ?? {}, track.getSettings()];
  const held = (mode) => HELD_BY[mode].filter((key) => value === "manual" && settings[key] > 0);
  const advanced = modes
    .filter((mode) => offered[mode]?.includes(value))
    .map((mode) => Object.fromEntries([[mode, value], ...held(mode).map((k) => [k, settings[k]])]));
  return advanced.length ? track.applyConstraints({ advanced }).catch(() => {}) : undefined;
}

async function free() {
  await setModes(locked.track, "continuous");
  locked = null;
}

async function lock(video) {
  [locked, changedLooks] = [{ track: trackOf(video), look: look(video) }, 0];
  await setModes(locked.track, "manual");
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
  if (!hasChanged(video)) return;
  // Some phones go dark when their exposure is set by hand, so only their focus is locked.
  await free();
  modes = ["focusMode"];
}

/** Call it about once a second, with what the station makes of the picture. */
export async function holdSteady(video, reading) {
  if (locked?.track !== trackOf(video)) locked = null;
  if (!locked) return reading?.sure && lock(video);
  changedLooks = hasChanged(video) ? changedLooks + 1 : 0;
  if (changedLooks >= LOOKS_BEFORE_FREEING) await free();
}
