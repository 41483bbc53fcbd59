// The band in the thrower's colour: whose turn it is, and what is at stake.

import { isHost, isTelevision } from "../me.js";
import { badgeOf, colourAs, playersOf } from "../shared/badges.js";
import { byId, make, redraw, setText } from "../shared/dom.js";

const MAX_BADGES = 3;

function headline(game, players, tally) {
  if (tally) return [gettext("Counting throws")];
  if (!game) {
    if (isHost()) return ["Start a game to play"];
    return [isTelevision ? "No game yet" : "No game yet. Tap Pair to start one from here."];
  }
  const names = players.flatMap(({ name }, at) => [at > 0 && " and ", make("bdi", {}, name)]);
  if (!game.winners.length) return [...names, "’s turn"];
  return [...names, players.length > 1 ? " share the win!" : " wins!"];
}

function goal(game) {
  if (!game) return "";
  return game.final_round ? "Final round: highest total wins" : `Playing to ${game.rules.target}`;
}

export function showTurn({ game, tally, station }) {
  const isOver = Boolean(game?.winners.length);
  const seats = isOver ? game.winners : game ? [game.current] : [];
  const players = seats.map((seat) => playersOf(game)[seat]);
  const parts = [(game ?? tally)?.id, players, isOver, isHost()];
  colourAs(byId("turn"), players[0]);
  redraw(byId("turn-badges"), parts, () => players.slice(0, MAX_BADGES).map(badgeOf));
  redraw(byId("headline"), parts, () => headline(game, players, tally));
  setText(byId("goal"), goal(game));
  byId("pigs").toggleAttribute("data-over", isOver);
  byId("after-win").hidden = !isOver;
  byId("figures").hidden = !game || isOver;
  if (!game) return;
  setText(byId("turn-points"), station.strip.turn_points);
  setText(byId("if-held"), station.strip.total_if_held);
  setText(byId("needed"), station.strip.points_needed);
  const aim = game.final_round ? "lead" : game.rules.final_round ? "go" : "win";
  setText(byId("needed-for"), `more to ${aim}`);
}
