// One player's page.

import { learnRole } from "../me.js";
import { colourAs, nameTag } from "../shared/badges.js";
import { byId, make } from "../shared/dom.js";
import { gettext, ngettext, withElements } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { isolated, pointsInWords, sentences } from "../shared/words.js";
import { offerEdits } from "./edit-player.js";
import { pageOf, playerLink, tableRow } from "./page.js";

const RETRY_MS = 300;
const VERDICTS = {
  lucky: gettext("Lucky!"),
  unlucky: gettext("Unlucky!"),
  usual: gettext("About as lucky as anyone."),
};

const figure = (label, value) => make("div", {}, make("dt", {}, label), make("dd", {}, value));

const scored = (points, busts) => ({
  points: pointsInWords(points),
  busts: ngettext("{count} bust", "{count} busts", busts),
});

function luckInWords({ throws, points, usual_points, busts, usual_busts, verdict }) {
  if (!throws) return gettext("No throws yet.");
  return sentences(
    VERDICTS[verdict] ?? gettext("It is too soon to tell."),
    ngettext(
      "In {count} throw, they threw {points} and {busts}.",
      "In {count} throws, they threw {points} and {busts}.",
      throws,
      scored(points, busts),
    ),
    gettext("The usual would be {points} and {busts}.", scored(usual_points, usual_busts)),
  );
}

function holdsInWords(holds) {
  const count = holds.best + holds.held_too_soon + holds.threw_too_long;
  if (!count) return gettext("No finished game of Pass the Pigs has a choice to compare yet.");
  const choices = ngettext("{count} choice", "{count} choices", count);
  return sentences(
    ngettext(
      "In {count} game, they had {choices}.",
      "In {count} games, they had {choices}.",
      holds.games,
      { choices },
    ),
    gettext(
      "The best choice: {best}. Held too soon: {held_too_soon}. " +
        "Threw again when holding was better: {threw_too_long}.",
      holds,
    ),
  );
}

async function showHolds() {
  const holds = await ask(`/api/player/holds${location.search}`);
  if (holds?.ready) byId("holds").textContent = holdsInWords(holds);
  else if (holds) setTimeout(showHolds, RETRY_MS);
}

async function show(name) {
  history.replaceState(null, "", pageOf(name));
  const player = await ask(`/api/player${location.search}`);
  if (!player) return;
  const others = [...player.former_names, ...player.merged].map(isolated);
  document.title = player.name;
  colourAs(byId("player"), player);
  const tag = nameTag(player);
  const heading = player.hidden ? withElements("{name} (hidden)", { name: tag }) : [tag];
  byId("player-name").replaceChildren(...heading);
  byId("other-names").textContent = others.length
    ? gettext("Also played as {names}.", { names: others })
    : "";
  byId("their-games").search = new URLSearchParams({ player: player.name });
  byId("figures").replaceChildren(
    figure(gettext("Wins"), gettext("{wins} of {games}", player)),
    figure(gettext("Best turn"), player.best_turn || "–"),
    figure(gettext("Wins in a row now"), player.streak),
    figure(gettext("Most in a row"), player.best_streak),
  );
  byId("rivals").replaceChildren(
    ...player.head_to_head.map((rival) =>
      tableRow([playerLink(rival)], rival.wins, rival.losses, rival.games),
    ),
  );
  byId("luck").textContent = luckInWords(player.luck);
  await offerEdits(player, show);
  byId("player").hidden = false;
  showHolds();
}

learnRole();
show(new URLSearchParams(location.search).get("name") ?? "");
