// Switches the station off, and offers to resume the game when it is switched on again.

import { openDialog } from "./shared/dialogs.js";
import { byId } from "./shared/dom.js";
import { gettext } from "./shared/language.js";
import { send } from "./shared/station.js";

const dialog = byId("station");
byId("open-station").onclick = () => openDialog(dialog);
byId("shut-down").onclick = async () =>
  confirm(gettext("Switch the station off? The game is saved.")) &&
  (await send({ type: "shut_down" })) &&
  dialog.close();
byId("carry-on").onclick = () => send({ type: "resume" });

export function showAppliance({ station }) {
  byId("shut-down").hidden = !station.can_shut_down;
  byId("shutting-down").hidden = !station.shutting_down;
  byId("waiting").hidden = !station.waiting;
}
