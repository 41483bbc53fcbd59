// The doctor's page: the findings, and a walk through each button and light.

import { byId, make } from "./shared/dom.js";
import { on } from "./shared/events.js";
import { gettext, pgettext } from "./shared/language.js";
import { stopScoringWhileOpen } from "./shared/no-scoring.js";
import { ask } from "./shared/requests.js";

const POLL_MS = 150;
const STATUSES = {
  ok: pgettext("result of a check", "ok"),
  warning: pgettext("result of a check", "warning"),
  fault: pgettext("result of a check", "fault"),
  missing: pgettext("result of a check", "missing"),
};
const walked = {};
let steps = [];

const tryPart = (part) => ask("/api/doctor/panel", { part });

function row({ name, status, found, advice }) {
  const words = make(
    "div",
    {},
    make("strong", {}, `${name}: `),
    found,
    advice && make("p", { className: "muted" }, advice),
  );
  return make("li", {}, make("span", { className: `status ${status}` }, STATUSES[status]), words);
}

async function examine() {
  byId("problem").textContent = "";
  Object.assign(byId("again"), { disabled: true, textContent: gettext("Checking…") });
  const result = await ask("/api/doctor", { walked });
  Object.assign(byId("again"), { disabled: false, textContent: gettext("Check again") });
  if (!result) return;
  steps = result.walk;
  byId("findings").replaceChildren(...result.findings.map(row));
  byId("walk").hidden = !steps.length;
  byId("report").textContent = result.report;
  byId("save").href = `data:text/plain;charset=utf-8,${encodeURIComponent(result.report)}`;
  byId("save").hidden = false;
}

/** Whether the part works, or null if the station stops answering. */
async function works({ part, is_button, ask: words }) {
  const before = await tryPart(part);
  let answer = null;
  byId("ask").textContent = words;
  byId("yes").hidden = is_button;
  byId("no").textContent = is_button ? gettext("Nothing happens") : gettext("No");
  byId("yes").onclick = () => (answer = true);
  byId("no").onclick = () => (answer = false);
  while (before && answer === null) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const now = await tryPart(part);
    if (!now) break;
    if (now.presses[part] > before.presses[part]) return true;
  }
  return answer;
}

byId("walk").onclick = async () => {
  byId("walk").disabled = true;
  byId("step").hidden = false;
  for (const step of steps) {
    const worked = await works(step);
    if (worked === null) break;
    walked[step.part] = worked;
  }
  byId("step").hidden = true;
  byId("walk").disabled = false;
  await tryPart(null);
  examine();
};

on("problem", (message) => (byId("problem").textContent = message));
byId("again").onclick = examine;
stopScoringWhileOpen();
examine();
