// Scores a throw from a photo. A file input is the only way to the camera without HTTPS.

import { byId } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask, newId } from "../shared/requests.js";
import { hasNoCamera, state } from "../shared/station.js";

const [button, input] = [byId("snap"), byId("snapshot")];
let takenIn = null;

const turnNow = () => state.game?.turn ?? 0;

/** While a photo is on its way, a promise that HOLD waits for. */
export let photoBeingRead = null;

button.onclick = () => {
  takenIn = turnNow();
  input.click();
};

input.onchange = async () => {
  if (!input.files.length) return;
  button.textContent = gettext("Reading…");
  const query = new URLSearchParams({ id: newId(), turn: takenIn ?? turnNow() });
  await (photoBeingRead = ask(`/api/snapshots?${query}`, input.files[0]));
  photoBeingRead = takenIn = null;
  button.textContent = gettext("Take a photo");
  input.value = "";
};

export function showSnapshot({ game, station }) {
  button.hidden = !hasNoCamera(station) || Boolean(game?.winners.length);
  button.disabled = !station.legal.roll;
}
