// One past game, in a dialog over the list. The browser's Back button closes it.

import { isHost } from "../me.js";
import { handsTable } from "../pig-pile/results.js";
import { raceChart } from "../score-sheet/race.js";
import { byTurn, turnItems } from "../score-sheet/turns.js";
import { openDialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { outcome, standing } from "../shared/listing.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";

const dialog = byId("past");

addEventListener("popstate", () => {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
});
dialog.onclose = () => history.state?.isGameOpen && !dialog.open && history.back();

function showMoves(game, moves) {
  const players = game.players.map((player) => ({ ...player, name: player.known_as }));
  const isOfCards = game.kind === "pig_pile";
  const options = { isOfCards, width: byId("race").clientWidth };
  if (game.typed_in) return byId("race").replaceChildren(standing(game));
  byId("race").replaceChildren(raceChart(players, moves, options));
  if (isOfCards) {
    const hands = byTurn(moves).map((hand) => hand.map(({ points }) => points));
    byId("race").append(handsTable(players, hands));
  } else {
    byId("moves").replaceChildren(...turnItems(moves, players, { withPhotos: isHost() }));
  }
}

export async function openGame(game, onDeleted) {
  byId("past-title").textContent = outcome(game);
  byId("race").replaceChildren();
  byId("moves").replaceChildren();
  byId("reopen").hidden = game.finished;
  byId("reopen").onclick = async () => {
    if (await send({ type: "reopen", game: game.id })) location.replace("/");
  };
  byId("delete").onclick = async () => {
    if (!confirm(gettext("Delete this game and its photos for good?"))) return;
    if (!(await send({ type: "delete", game: game.id }))) return;
    dialog.close();
    onDeleted();
  };
  if (!history.state?.isGameOpen) history.pushState({ ...history.state, isGameOpen: true }, "");
  dialog.dataset.game = game.id;
  openDialog(dialog);
  const { moves } = (await ask(`/api/history/${encodeURIComponent(game.id)}`)) ?? {};
  if (moves?.length && dialog.dataset.game === game.id) showMoves(game, moves);
}
