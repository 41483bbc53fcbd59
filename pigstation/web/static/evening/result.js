// Lets a host enter or correct a result, once they have seen what it does to the later rounds.

import { openDialog } from "../shared/dialogs.js";
import { byId, setText } from "../shared/dom.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { showScoreFields, typedScores } from "./scores.js";

const dialog = byId("result");
const form = dialog.querySelector("form");
let game;

const command = () => ({
  type: "set_result",
  round: game.round,
  table: game.table,
  scores: typedScores(),
});

async function preview() {
  const asked = JSON.stringify(command());
  byId("save-result").disabled = true;
  const options = { mayRepeat: true };
  const answer = form.checkValidity() && (await ask("/api/evening/preview", command(), options));
  if (asked !== JSON.stringify(command())) return;
  setText(byId("effect"), answer ? answer.message : "");
  byId("save-result").disabled = !answer;
}

form.oninput = preview;
form.onsubmit = async (event) => {
  event.preventDefault();
  if (await send(command())) dialog.close();
};

export function openResult(chosen) {
  showScoreFields((game = chosen));
  openDialog(dialog);
  preview();
}

/** The evening has changed, and the dialog may now be about other people or have other effects. */
export function keepResultCurrent({ rounds }) {
  if (!dialog.open) return;
  const now = rounds[game.round]?.games[game.table];
  if (`${now?.players}` === `${game.players}`) preview();
  else dialog.close();
}
