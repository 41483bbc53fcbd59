// Every move of the game, newest first.

import { byId, make, openDialog } from "./dom.js";
import { isHost } from "./me.js";
import { openMend } from "./mend.js";
import { ask, state } from "./station.js";

const dialog = byId("sheet");

function row(move, later, revision) {
  const classes = [!move.counts && "struck", later && later.turn !== move.turn && "last-of-turn"];
  const mend = { disabled: !state.station.legal.mend, onclick: () => openMend(move, revision) };
  return make(
    "li",
    { className: classes.filter(Boolean).join(" ") },
    move.photo && isHost() && make("img", { src: move.photo, alt: "", loading: "lazy", onerror: ({ target }) => target.remove() }),
    make("span", { className: "what" }, move.text, move.points > 0 && !move.called && ` +${move.points}`),
    move.counts ? make("small", {}, `Total ${move.totals[move.player]}`) : make("small", {}, "Struck out"),
    move.counts && isHost() && make("button", mend, "Change"),
  );
}

async function load() {
  const sheet = await ask("/api/sheet");
  if (!sheet) return;
  const rows = sheet.moves.map((move, at) => row(move, sheet.moves[at + 1], sheet.revision));
  byId("moves").replaceChildren(...(rows.length ? rows.reverse() : [make("li", {}, "No throws yet.")]));
}

export function openSheet() {
  openDialog(dialog);
  load();
}

export function showSheet() {
  if (dialog.open) load();
}
