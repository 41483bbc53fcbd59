// Tonight's table, and the season's.

import { nameTag } from "../shared/badges.js";
import { byId, make } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/language.js";
import { inOwnTimeZone } from "../shared/periods.js";
import { ask } from "../shared/requests.js";
import { keptInAddress, playerLink, tableRow } from "./page.js";

const filters = keptInAddress(byId("filters"), show);

function row(player) {
  const { place, guest, wins, games, streak, best_streak } = player;
  const who = guest ? [nameTag(player), make("small", {}, gettext("guest"))] : [playerLink(player)];
  return tableRow(
    [make("span", { className: "placed" }, `${place}.`, ...who)],
    wins,
    games,
    streak,
    best_streak,
  );
}

async function fill(id, period) {
  const asked = JSON.stringify(filters());
  const table = await ask(`/api/standings?${inOwnTimeZone({ ...filters(), period })}`);
  if (!table || asked !== JSON.stringify(filters())) return;
  byId(id).replaceChildren(...table.players.map(row));
  byId(`${id}-count`).textContent = table.games
    ? ngettext("From {count} game.", "From {count} games.", table.games)
    : gettext("No game has been finished yet.");
}

function show() {
  fill("tonight", "tonight");
  fill("season", filters().period);
}

show();
