// A game's moves, turn by turn, with the picture of each throw.

import { nameTag } from "../shared/badges.js";
import { throwPicture } from "../shared/chart.js";
import { make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { isolated, signed } from "../shared/words.js";
import { openPhoto } from "./photo.js";

function thumbnail(move, { withPhotos, enlarge = openPhoto }) {
  const picture = throwPicture(move, withPhotos);
  if (!move.photo || !withPhotos) return picture;
  const label = gettext("Enlarge the photo of {throw}", { throw: move.text });
  const properties = { className: "photo", "aria-label": label, onclick: () => enlarge(move) };
  return make("button", properties, picture);
}

function callOf({ player, called }, players) {
  const [caller, thrower] = [called.player, player].map((seat) => isolated(players[seat].name));
  const changes = `${caller} ${signed(called.change)}, ${thrower} ${signed(called.throwers_change)}`;
  return called.is_right
    ? gettext("{name} called it right: {changes}", { name: caller, changes })
    : gettext("{name} called it wrong: {changes}", { name: caller, changes });
}

function row(move, players, options) {
  const points = move.points > 0 && !move.called && make("b", {}, ` +${move.points}`);
  const change = options.changerOf?.(move);
  const label = gettext("Change {move}", { move: move.text });
  const words = make(
    "div",
    { className: "words" },
    make("span", { className: "what" }, move.label ?? move.text, points),
    move.called && make("small", {}, callOf(move, players)),
    !move.counts && make("small", {}, gettext("Struck out")),
    move.implied && make("small", {}, gettext("Follows from a correction")),
  );
  return make(
    "li",
    { className: move.counts ? "move" : "move struck" },
    move.pigs && thumbnail(move, options),
    words,
    change && make("button", { "aria-label": label, onclick: change }, gettext("Change")),
  );
}

export function byTurn(moves) {
  const turns = [];
  for (const move of moves) {
    const first = turns.at(-1)?.[0];
    if (first?.turn === move.turn && first.player === move.player) turns.at(-1).push(move);
    else turns.push([move]);
  }
  return turns;
}

/**
 * List items, in order of play. The options are `withPhotos`; `enlarge`, which shows a move's
 * photo; and `changerOf`, which gives the function that corrects a move, if it may be corrected.
 */
export const turnItems = (moves, players, options) =>
  byTurn(moves).map((turn) => {
    const { player, totals } = turn.at(-1);
    const who = nameTag(players[player]);
    const total = gettext("Total {points}", { points: totals[player] ?? 0 });
    const head = make("h3", {}, who, make("span", {}, total));
    const rows = turn.map((move) => row(move, players, options));
    return make("li", {}, head, make("ol", {}, ...rows));
  });
