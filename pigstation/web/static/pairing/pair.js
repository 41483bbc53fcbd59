// Makes this device a host or gives it a seat: by link, by code, or by the station's buttons.

import { isHost, learnRole, me } from "../me.js";
import { takeSeats } from "../pig-pile/held-seats.js";
import { openDialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";

const dialog = byId("pair");
const form = dialog.querySelector("form");
const waiting = byId("knocking");

async function redeem(code) {
  if (!(await ask("/api/pair", { code }))) return;
  await learnRole();
  form.reset();
  dialog.close();
}

form.onsubmit = (event) => {
  event.preventDefault();
  redeem(form.elements.code.value);
};

byId("knock").onclick = async () => {
  const answer = await ask("/api/pair/buttons", {});
  if (!answer) return;
  waiting.textContent = gettext("Now tap ROLL and HOLD together on the station.");
  byId("knock").disabled = true;
  const until = performance.now() + 1000 * answer.seconds;
  while (!isHost() && performance.now() < until) {
    await new Promise((resolve) => setTimeout(resolve, 400));
    await learnRole();
  }
  byId("knock").disabled = false;
  waiting.textContent = isHost() ? "" : gettext("The buttons were not tapped in time.");
  if (isHost()) dialog.close();
};

byId("open-pair").onclick = () => openDialog(dialog);

/** A host has scanned the code of a seat at Pig Pile. */
async function takeCards(seat) {
  const { pig_pile: pile } = (await ask("/api/state")) ?? {};
  if (pile) takeSeats(pile, [seat]);
}

export async function followLink() {
  const [word, secret] = location.hash.slice(1).split("=");
  if (word !== "pair") return;
  const seat = new URLSearchParams(location.search).get("seat");
  history.replaceState(null, "", "/");
  await learnRole();
  if (isHost()) return seat && takeCards(Number(seat));
  openDialog(dialog);
  if (secret) await redeem(secret);
}

window.addEventListener("hashchange", followLink);

export function showRole() {
  byId("role").textContent = {
    watcher: me.known ? gettext("Watching") : "",
    seat: gettext("{name}’s seat", { name: me.player }),
    host: "",
  }[me.role];
}
