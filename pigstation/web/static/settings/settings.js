// The settings page.

import { byId } from "../shared/dom.js";
import { on, tell } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { ask, request } from "../shared/requests.js";
import { sentences } from "../shared/words.js";
import { askConfirming } from "./confirming.js";
import {
  changes,
  clearMistake,
  fillIn,
  form,
  hasChanges,
  labelOf,
  showMistakes,
  withLabels,
} from "./fields.js";

const RESTART_MS = 2000;
const POLL_MS = 700;
const NEW_PORT_MS = 8000;

let saved = null;
let waiting = [];

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function show(settings, words = "") {
  fillIn((saved = settings));
  form.hidden = false;
  byId("save").disabled = true;
  waiting = (await ask("/api/settings/pending"))?.restart ?? [];
  const labels = waiting.map(labelOf);
  const restart =
    labels.length && gettext("Waiting for a restart: {settings}.", { settings: labels });
  byId("restart").hidden = !restart;
  byId("status").textContent = sentences(words, restart);
}

async function save() {
  tell("problem", "");
  const settings = await askConfirming("/api/settings", changes(), withLabels);
  if (settings) await show(settings, gettext("Saved."));
  return Boolean(settings);
}

async function reloadWhenBack() {
  if ((await request("/api/me", undefined, { seconds: 2 }))?.ok) location.reload();
  else setTimeout(reloadWhenBack, POLL_MS);
}

async function restart() {
  if ((hasChanges() && !(await save())) || !(await ask("/api/restart", {}))) return;
  byId("restart").hidden = true;
  byId("status").textContent = gettext("Restarting. The game is saved.");
  await sleep(RESTART_MS);
  if (!waiting.includes("web.port")) return reloadWhenBack();
  // A page may not ask another port whether it is ready.
  await sleep(NEW_PORT_MS);
  location.assign(`http://${location.hostname}:${saved.web.port}/settings`);
}

async function sendTest() {
  byId("tested").textContent = "";
  if (hasChanges() && !(await save())) return;
  byId("tested").textContent = gettext("Sending…");
  const results = Object.values((await ask("/api/events/test", {})) ?? {});
  byId("tested").textContent = results.map(({ message }) => message).join("\n");
}

form.oninput = ({ target }) => {
  clearMistake(target);
  byId("problem").textContent = "";
  byId("tested").textContent = "";
  byId("save").disabled = !hasChanges();
  byId("status").textContent = hasChanges() ? gettext("Not saved yet.") : "";
};
form.onsubmit = (event) => {
  event.preventDefault();
  save();
};
byId("restart").onclick = restart;
byId("send-test").onclick = sendTest;
addEventListener("beforeunload", (event) => saved && hasChanges() && event.preventDefault());
on("problem", (message) => (byId("problem").textContent = withLabels(showMistakes(message))));
ask("/api/settings").then((settings) => settings && show(settings));
