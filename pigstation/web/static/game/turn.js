// The band in the thrower's colour: whose turn it is, and what is at stake.

import { isHost, isTelevision } from "../me.js";
import { badgeOf, colourAs, playersOf } from "../shared/badges.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { gettext, withElements } from "../shared/language.js";

const MAX_BADGES = 3;

function headline(game, players, tally) {
  if (tally) return [gettext("Counting throws")];
  if (!game) {
    if (isHost()) return [gettext("Start a game to play")];
    return [
      isTelevision
        ? gettext("No game yet")
        : gettext("No game yet. Tap Pair to start one from here."),
    ];
  }
  const names = players.map(({ name }) => make("bdi", {}, name));
  if (!game.winners.length) return withElements("{name}’s turn", { name: names[0] });
  if (names.length > 1) return withElements("{names} share the win!", { names });
  return withElements("{name} wins!", { name: names[0] });
}

function goal(game) {
  if (!game || game.winners.length) return "";
  if (game.final_round) return gettext("Final round: highest total wins");
  return gettext("Playing to {target}", { target: game.rules.target });
}

/** The words that go with the number of points that the thrower still needs. */
function aim({ final_round, rules }) {
  if (final_round) return gettext("more to lead");
  return rules.final_round ? gettext("more to go") : gettext("more to win");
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
  setText(byId("needed-for"), aim(game));
}
