// A table of the pigs that each player won in each hand of Pig Pile.

import { nameTag } from "../shared/badges.js";
import { make } from "../shared/dom.js";
import { pgettext } from "../shared/language.js";

export function handsTable(players, results) {
  const heads = [pgettext("one deal of cards", "Hand"), ...results.map((_, hand) => hand + 1)].map(
    (text) => make("th", { scope: "col" }, text),
  );
  const row = (player, seat) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, nameTag(player)),
      ...results.map((pigs) => make("td", {}, pigs[seat])),
    );
  return make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...players.map(row)),
  );
}
