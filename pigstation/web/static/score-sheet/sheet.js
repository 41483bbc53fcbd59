// The score sheet of the game in play, with the latest turn first.

import { isHost } from "../me.js";
import { playersOf } from "../shared/badges.js";
import { openDialog, openersOf } from "../shared/dialogs.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { state } from "../shared/station.js";
import { openCorrections } from "./corrections.js";
import { inspect, mayCorrect, maySeePhotos } from "./inspect.js";
import { turnItems } from "./turns.js";

const dialog = byId("sheet");

async function load() {
  const sheet = await ask("/api/sheet");
  if (!sheet || !state.game) return;
  const [{ moves }, players] = [sheet, playersOf(state.game)];
  const options = {
    withPhotos: maySeePhotos(),
    enlarge: inspect,
    changerOf: (move) => mayCorrect(move) && (() => openCorrections(move)),
  };
  const facts = [moves, players, options.withPhotos, isHost() && state.station.legal.correct];
  redraw(byId("moves"), facts, () =>
    moves.length
      ? turnItems(moves, players, options).reverse()
      : [make("li", {}, gettext("No throws yet."))],
  );
}

for (const button of openersOf(dialog)) {
  button.onclick = () => {
    openDialog(dialog);
    load();
  };
}

export function showSheet({ game }) {
  for (const button of openersOf(dialog)) button.disabled = !game;
  if (dialog.open) load();
}
