// Enters a throw by hand: one tap for each pig. It is always a new throw, and never an answer.

import { mayMove } from "../me.js";
import { chart, heaps, justThrow, pairPicture } from "../shared/chart.js";
import { byId, make, posePicture, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { hasNoCamera, sendIfCurrent, state } from "../shared/station.js";

const PATIENCE_MS = 10_000; // A stray tap must not become half of a later throw.

let first = null; // A pose's name, or one of `heaps`.
let isAskedFor = false; // With a camera, the pad only shows on request.
let timer, position;

function choose(choice) {
  first = choice;
  clearTimeout(timer);
  if (choice) timer = setTimeout(() => choose(null), PATIENCE_MS);
  showPad(state);
}

function enter(landed) {
  choose(null);
  sendIfCurrent({ type: "throw", ...landed });
}

function tapPose(pose) {
  if (typeof first === "string") enter({ pigs: [first, pose] });
  else choose(pose);
}

const tapHeap = (heap) => (first === heap ? enter(justThrow(heap)) : choose(heap));

const buttons = new Map([
  ...Object.entries(chart.poses).map(([pose, label]) => [
    pose,
    make("button", { onclick: () => tapPose(pose) }, posePicture(pose), label),
  ]),
  ...heaps.map((heap) => [
    heap,
    make("button", { onclick: () => tapHeap(heap) }, pairPicture(heap), heap.label),
  ]),
]);
byId("pad").prepend(...buttons.values());
[...buttons.values()].forEach((button, at) => button.setAttribute("aria-keyshortcuts", at + 1));

byId("cancel-pose").onclick = () => choose(null);
byId("show-pad").onclick = () => {
  isAskedFor = !isAskedFor;
  choose(null);
};

function hint(question) {
  if (typeof first === "string") {
    return gettext("{pose}, and the other pig?", { pose: chart.poses[first] });
  }
  if (first) return gettext("Tap {throw} again to score it.", { throw: first.label });
  if (question?.grave) return gettext("Answer the question first.");
  if (!question) return gettext("Tap how each pig landed.");
  return gettext("These enter the next throw, and keep the {throw}.", {
    throw: question.guess.label,
  });
}

export function showPad({ game, tally, station }) {
  const latest = [game?.id, game?.turn, game?.last_throw?.id, tally?.length];
  const now = JSON.stringify([...latest, station.question?.id]);
  if (now !== position) first = null;
  position = now;
  const isWanted = hasNoCamera(station) || isAskedFor || Boolean(first);
  const isOn = game ? !game.winners.length : Boolean(tally);
  byId("by-hand").hidden = !isOn || !isWanted;
  byId("by-hand").closest("main").toggleAttribute("data-pad", !byId("by-hand").hidden);
  byId("show-pad").hidden = hasNoCamera(station);
  byId("show-pad").setAttribute("aria-expanded", isWanted);
  for (const [choice, button] of buttons) {
    button.disabled = !station.legal.by_hand || !mayMove();
    button.setAttribute("aria-pressed", choice === first);
  }
  byId("cancel-pose").disabled = !first;
  setText(byId("pad-hint"), hint(station.question));
}
