// The menu, and every option that is a tick box.

import { openDialog } from "../shared/dialogs.js";
import { byId, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { redrawAll, send, state } from "../shared/station.js";

const dialog = byId("menu");
const options = document.querySelectorAll("[data-option]");

byId("open-menu").onclick = () => openDialog(dialog);
byId("pause").onclick = () => send({ type: state.station.paused ? "resume" : "pause" });
dialog.addEventListener(
  "click",
  ({ target }) => target.matches(".tiles *") && dialog.close(),
  true,
);

for (const box of options) {
  box.onchange = async () => {
    if (!(await send({ type: "options", [box.dataset.option]: box.checked }))) redrawAll();
  };
}

export function showMenu({ game, station }) {
  byId("pause").disabled = !game || game.winners.length > 0;
  byId("open-finish").disabled = !game || game.winners.length > 0 || !station.legal.correct;
  setText(byId("pause"), station.paused ? gettext("Resume") : gettext("Pause"));
  // Games with Family rules have a switch of their own, which starts off.
  byId("chances").dataset.option = game?.family ? "family_chances" : "show_chances";
  for (const box of options) box.checked = station[box.dataset.option];
}
