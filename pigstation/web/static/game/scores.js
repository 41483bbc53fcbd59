// Everyone's total.

import { badgeOf, icon, playersOf } from "../shared/badges.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { percent } from "../shared/words.js";

const list = byId("players");

/** How crowded the list is decides the layout. */
const crowdOf = (count) => (count > 8 ? "many" : count > 4 ? "some" : count > 2 ? "few" : "two");

/** Nothing is certain until the game is over. */
function chance(win) {
  const share = win < 0.01 ? `<${percent(0.01)}` : win > 0.99 ? `>${percent(0.99)}` : percent(win);
  return gettext("{share} to win", { share });
}

function statusOf(game, seat, claim) {
  if (game.winners.includes(seat)) return gettext("Winner");
  if (game.players[seat].out) return gettext("Out");
  if (game.call?.player === seat) return gettext("Called {throw}", { throw: game.call.label });
  return claim?.player === seat ? gettext("Sooee!") : "";
}

function row(game, player, seat) {
  const hasWon = game.winners.includes(seat);
  const isThrowing = seat === game.current && !game.winners.length;
  const crown = { className: "crown", role: "img", "aria-label": gettext("In the lead") };
  const who = make("div", {}, make("bdi", { className: "name" }, player.name), make("small"));
  return make(
    "li",
    {
      className: hasWon ? "winner" : player.out ? "out" : "",
      "aria-current": isThrowing,
      "data-badge": player.badge,
    },
    badgeOf(player),
    (hasWon || seat === game.leader) && make("span", crown, icon("crown")),
    make("div", { className: "who fitted" }, who),
    make("span", { className: "total" }, player.total),
  );
}

export function showScores({ game, odds, station }) {
  const players = game ? playersOf(game) : [];
  byId("pigs").dataset.crowd = game ? crowdOf(players.length) : "none";
  redraw(list, [players, game?.current, game?.winners], () =>
    players.map((player, seat) => row(game, player, seat)),
  );
  if (!game) return;
  const wantsOdds = game.family ? station.family_chances : station.show_chances;
  const hasOdds = wantsOdds && odds && !game.winners.length;
  players.forEach(({ total, out }, seat) => {
    const line = list.children[seat];
    const status = statusOf(game, seat, station.claim);
    const staked = seat === game.current ? game.total_if_held : total;
    setText(line.querySelector("small"), status || (hasOdds && !out ? chance(odds.win[seat]) : ""));
    line.style.setProperty("--digits", `${total}`.length);
    line.style.setProperty("--banked", `${(100 * total) / game.rules.target}%`);
    line.style.setProperty("--staked", `${(100 * staked) / game.rules.target}%`);
  });
}
