// Sets a player's total outright, and shows first what that would do.

import { consequences } from "../score-sheet/corrections.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { isolated } from "../shared/words.js";

const dialog = byId("set-total");
const form = dialog.querySelector("form");
const { total } = form.elements;
let player;

const command = () => ({ type: "set_total", player, total: total.valueAsNumber });

total.oninput = async () => {
  const typed = total.value;
  const options = { mayRepeat: true, quietly: true };
  const answer = total.validity.valid && (await ask("/api/previews", [command()], options));
  if (typed !== total.value) return;
  const after = answer ? answer.previews[0] : { error: true, message: "" };
  const parts = after.error ? [make("small", {}, after.message)] : consequences(after);
  byId("total-effect").replaceChildren(...parts.filter(Boolean));
};

form.onsubmit = async (event) => {
  event.preventDefault();
  if (await send(command())) dialog.close();
};

export function openSetTotal(seat, { name, total: now }) {
  [player, total.value] = [seat, now];
  byId("set-total-title").textContent = gettext("{name}’s total", { name: isolated(name) });
  byId("total-effect").replaceChildren();
  openDialog(dialog);
  total.select();
}
