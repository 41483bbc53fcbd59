// The page on a phone that is the camera: it moves to HTTPS, pairs there, and starts sending.

import { keepAwake } from "../shared/awake.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { on } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { kept } from "../shared/memory.js";
import { ask, newId } from "../shared/requests.js";
import { sentences } from "../shared/words.js";
import { lenses, openCamera, useOtherLens } from "./lens.js";
import { sendFrames, takeOver } from "./sender.js";
import { holdSteady } from "./steady.js";

const CAMERA_FAULTS = {
  NotAllowedError: gettext(
    "The camera was not allowed. Allow it for this page in the browser’s settings, and try again.",
  ),
  NotFoundError: gettext("This device has no camera."),
};
const MIN_RATE = 8;
const ADVICE_MS = 1000;

const video = byId("video");
const wasSending = kept("was-sending", false);
let isWatched = false;
let hasSeenPigs = false;

function showOnly(id) {
  for (const section of document.querySelectorAll("main > section")) {
    section.hidden = section.id !== id;
  }
}

async function pair(code) {
  if (await ask("/api/pair", { code })) byId("problem").textContent = "";
}

const isHost = async () => (await ask("/api/me"))?.role === "host";
const chooseAPhone = () => ask("/api/commands", { id: newId(), type: "camera", camera: "phone" });

function showStatus({ message, error, rate }) {
  isWatched = !error;
  const isReady = error === "camera_taken";
  setText(
    byId("status"),
    sentences(message, isReady && gettext("This one takes over if it stops.")),
  );
  byId("status").className = error && !isReady ? "banner bad" : "banner";
  byId("take-over").hidden = !isReady && error !== "not_the_camera";
  const isSlow = Boolean(rate) && rate < MIN_RATE;
  const words = gettext("Frames a second: {rate}.", { rate: Math.floor(rate) });
  setText(byId("rate"), rate ? sentences(words, isSlow && gettext("That is too few.")) : "");
  byId("rate").className = isSlow ? "banner warning" : "muted";
}

async function followAdvice() {
  const sight = isWatched ? await ask("/api/setup", undefined, { quietly: true }) : null;
  const hasPigs = sight?.reading?.pigs.length >= 2;
  hasSeenPigs ||= hasPigs;
  // While the pigs are moving or in someone's hand, the last advice stays.
  if ((sight?.advice && (hasPigs || !hasSeenPigs)) || !isWatched) {
    const lines = sight?.advice ?? [];
    redraw(byId("advice"), lines, () => lines.map((words) => make("li", {}, words)));
  }
  await holdSteady(video, sight?.reading);
  setTimeout(followAdvice, ADVICE_MS);
}

/** Returns whether the camera opened. */
async function opening(open) {
  byId("problem").textContent = "";
  try {
    await open(video);
    return true;
  } catch ({ name }) {
    byId("problem").textContent =
      CAMERA_FAULTS[name] ?? gettext("The camera cannot be opened. Is another app using it?");
    return false;
  }
}

async function start({ wasTapped }) {
  keepAwake((isAwake) => (byId("stay-awake").hidden = isAwake));
  byId("start").disabled = true;
  const hasOpened = await opening(openCamera);
  byId("start").disabled = false;
  if (!hasOpened) return;
  showOnly("sending");
  wasSending.set(true);
  if (wasTapped) await chooseAPhone();
  sendFrames(video, showStatus);
  followAdvice();
  byId("other-lens").hidden = (await lenses()).length < 2;
}

async function showNextStep() {
  if (!(await isHost())) return showOnly("pairing");
  showOnly("starting");
  if (wasSending.get()) await start({ wasTapped: false });
}

byId("pair-form").onsubmit = async (event) => {
  event.preventDefault();
  await pair(byId("code").value);
  showNextStep();
};
byId("start").onclick = () => start({ wasTapped: true });
byId("take-over").onclick = async () => (await chooseAPhone()) && takeOver();
byId("other-lens").onclick = () => opening(useOtherLens);
byId("stop").onclick = () => {
  wasSending.set(false);
  location.reload();
};
on("problem", (message) => (byId("problem").textContent = message));

if (navigator.mediaDevices) {
  const secret = new URLSearchParams(location.hash.slice(1)).get("pair");
  history.replaceState(null, "", location.pathname);
  if (secret && !(await isHost())) await pair(secret);
  showNextStep();
} else {
  // The code is passed on unspent, because a cookie may not cross from this page to the secure one.
  if (byId("continue")) byId("continue").hash = location.hash;
  showOnly("warning");
}
