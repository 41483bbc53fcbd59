// The Wi-Fi page.

import { openDialog, showProblem } from "../shared/dialogs.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { on, tell } from "../shared/events.js";
import { gettext, pgettext } from "../shared/language.js";
import { ask, request } from "../shared/requests.js";
import { isolated } from "../shared/words.js";
import { askConfirming } from "./confirming.js";

const POLL_MS = 2000;
const POLLS_A_SCAN = 10;

const dialog = byId("join");
const [nameField, passwordField] = [byId("network"), byId("password")];
let refusalShown = "";

function offerToJoin({ name = "", security, saved }) {
  Object.assign(nameField, { value: name, readOnly: Boolean(name) });
  passwordField.value = "";
  passwordField.placeholder = saved ? gettext("Leave empty to use the saved one") : "";
  byId("password-field").hidden = ["open", "owe"].includes(security);
  openDialog(dialog);
  (name ? passwordField : nameField).focus();
}

async function forget(name, isConnected) {
  tell("problem", "");
  const question = gettext("Forget {network} and its password?", { network: isolated(name) });
  if (!isConnected && !confirm(question)) return;
  const status = await askConfirming("/api/wifi/forget", { name });
  if (status) show(status);
}

function signalOf(strength) {
  if (strength === null) return gettext("Not in reach");
  return strength < 40 ? gettext("Weak signal") : gettext("Good signal");
}

function row(network, isConnected) {
  const { name, signal, security, saved } = network;
  const facts = [
    isConnected ? gettext("Connected") : saved && gettext("Saved"),
    signal,
    ["open", "owe"].includes(security) && gettext("No password"),
    security === "unsupported" && gettext("Needs a user name or WEP"),
  ];
  const button = (label, onclick) =>
    make("button", { "aria-label": `${label} ${name}`, onclick }, label);
  return make(
    "li",
    {},
    make("div", {}, make("bdi", {}, name), make("small", {}, facts.filter(Boolean).join(" · "))),
    saved && button(gettext("Forget"), () => forget(name, isConnected)),
    !isConnected &&
      (saved || security !== "unsupported") &&
      button(pgettext("a Wi-Fi network", "Join"), () => offerToJoin(network)),
  );
}

function show({ connected, hotspot, networks, attempt }) {
  let heading = gettext("Connected to {network}", { network: isolated(connected) });
  if (connected === null) heading = gettext("Not connected");
  if (hotspot?.on) heading = gettext("The station is a hotspot");
  setText(byId("connected"), heading);
  setText(byId("attempt"), attempt?.message ?? "");
  setText(byId("hotspot-name"), hotspot?.name ?? "");
  byId("hotspot").hidden = !hotspot;
  byId("cannot-scan").hidden = !hotspot?.on;
  byId("choices").hidden = attempt?.state === "joining";
  // Strengths change with every scan, and a list that follows them would move under a finger.
  const listed = networks
    .map(({ strength, ...network }) => ({ ...network, signal: signalOf(strength) }))
    .sort((a, b) => b.saved - a.saved || a.name.localeCompare(b.name));
  redraw(byId("networks"), [listed, connected], () =>
    listed.map((network) => row(network, network.name === connected)),
  );
}

async function poll(count) {
  const reply = await request(count % POLLS_A_SCAN ? "/api/wifi" : "/api/wifi?scan");
  const refusal = reply && !reply.ok ? reply.answer.message : "";
  byId("away").hidden = Boolean(reply);
  if (reply?.ok) show(reply.answer);
  if (refusal !== refusalShown) tell("problem", (refusalShown = refusal));
  setTimeout(poll, POLL_MS, count + 1);
}

dialog.querySelector("form").onsubmit = async (event) => {
  event.preventDefault();
  const network = { name: nameField.value, password: passwordField.value || null };
  const status = await ask("/api/wifi/join", network);
  if (!status) return;
  dialog.close();
  show(status);
};
dialog.onclose = () => (passwordField.value = "");
byId("other").onclick = () => offerToJoin({});
on("problem", (message) => showProblem(message, byId("problem")));
poll(0);
