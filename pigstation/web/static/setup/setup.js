// The set-up page. Each change is saved as it is made, and the page shows only what is stored.

import { byId, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { sentences } from "../shared/words.js";
import { isMarking, letMatBeMarked } from "./marking.js";
import { place } from "./sight.js";
import { showTestTosses, startTestTosses } from "./test-tosses.js";
import { clearProblem, openWorkshop } from "./workshop.js";

const steps = [...document.querySelectorAll(".step")];
let stored = null;
let changesInFlight = 0;
let lastChange = Promise.resolve();
let changedAt = -Infinity;

function choose(select, value, label) {
  if (![...select.options].some((option) => option.value === value)) {
    select.add(new Option(label, value));
  }
  if (select.value !== value) select.value = value;
}

function inWords({ tilt, height_cm, field_of_view, mirrored }) {
  if (height_cm === null || tilt === null) return "";
  const [height, angle, width] = [height_cm, Math.abs(tilt), field_of_view].map(Math.round);
  return sentences(
    gettext("The camera is about {height} cm up, and {angle}° from straight down.", {
      height,
      angle,
    }),
    gettext("It sees {width}° across.", { width }),
    mirrored && gettext("Its picture is mirrored, and the station corrects that."),
  );
}

const asMeasured = (angle) => gettext("As measured ({angle}°)", { angle });

function showStored() {
  if (!stored || changesInFlight) return;
  const { tilt, field_of_view } = stored.setup;
  if (!isMarking()) place(byId("mat"), stored.setup.mat);
  choose(byId("tilt"), String(tilt ?? ""), asMeasured(tilt));
  choose(byId("lens"), String(field_of_view), asMeasured(field_of_view));
  setText(byId("measured"), inWords(stored.setup));
  byId("focus").hidden = !stored.can_focus;
  byId("no-focus").hidden = stored.can_focus;
}

/**
 * Returns whether the station took the change. If not, the page goes back to what is stored.
 * Changes are sent one at a time, because each body is built on the answer to the one before.
 */
function change(path, makeBody = () => ({})) {
  clearProblem();
  changesInFlight += 1;
  lastChange = lastChange.then(async () => {
    const sight = await ask(path, makeBody());
    changesInFlight -= 1;
    changedAt = performance.now();
    stored = sight ?? stored;
    showStored();
    return Boolean(sight);
  });
  return lastChange;
}

const save = (part) => stored && change("/api/setup", () => ({ ...stored.setup, ...part }));

function goTo(step) {
  clearProblem();
  for (const each of steps) each.hidden = each !== step;
  byId("back").disabled = step === steps[0];
  byId("advice").hidden = step.id === "card-step"; // It is about the pigs, and not the card.
  byId("next").hidden = step === steps.at(-1);
  byId("view").classList.toggle("markable", step.id === "mat-step");
  if (step === steps.at(-1)) startTestTosses();
}

const stepBy = (count) => goTo(steps[steps.findIndex(({ hidden }) => !hidden) + count]);

byId("back").onclick = () => stepBy(-1);
byId("next").onclick = () => stepBy(1);
byId("calibrate").onclick = () => change("/api/setup/calibrate");
byId("whole").onclick = () => save({ mat: [0, 0, 1, 1] });
byId("lens").onchange = ({ target }) => save({ field_of_view: Number(target.value) });
byId("tilt").onchange = ({ target: { value } }) =>
  save({ tilt: value === "" ? null : Number(value), tilt_direction: 0, height_cm: null });
byId("focus").onclick = async () => {
  byId("focused").textContent = gettext("Focusing…");
  byId("focused").textContent = (await change("/api/setup/focus")) ? gettext("Done.") : "";
};

letMatBeMarked((mat) => save({ mat }));
goTo(steps[0]);
openWorkshop((sight, askedAt) => {
  if (askedAt > changedAt) stored = sight;
  showStored();
  showTestTosses(sight);
});
