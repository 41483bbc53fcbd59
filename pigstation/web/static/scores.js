// Everyone's total.

import { claimCall } from "./call.js";
import { byId, make, redraw } from "./dom.js";
import { ownsSeat } from "./me.js";

function role(game, seat) {
  if (game.winners.includes(seat)) return "Winner";
  if (game.players[seat].out) return "Out";
  if (game.call?.player === seat) return `Called ${game.call.label}`;
  return seat === game.current && !game.winners.length ? "Throwing" : "";
}

function row(game, seat, mayCall) {
  const { name, total, out } = game.players[seat];
  const className = game.winners.includes(seat) ? "winner" : out ? "out" : "";
  const sooee = { "aria-label": `Sooee for ${name}`, onclick: () => claimCall(seat) };
  return make(
    "li",
    { className, "aria-current": seat === game.current && !game.winners.length },
    make("span", { className: "who" }, make("bdi", { className: "name" }, name), make("small", {}, role(game, seat))),
    mayCall && make("button", sooee, "Sooee!"),
    make("span", { className: "total" }, total),
  );
}

export function showScores({ game, station }) {
  const goal = game?.final_round ? "Final round: highest total wins" : `Playing to ${game?.rules.target}`;
  byId("goal").textContent = game ? goal : "";
  const callers = station.legal.call.filter(ownsSeat);
  redraw(byId("players"), [game?.players, game?.current, game?.winners, game?.call, callers], () =>
    (game?.players ?? []).map((_, seat) => row(game, seat, callers.includes(seat))),
  );
}
