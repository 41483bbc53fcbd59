// This turn's throws, the end of the turn before, and any moves that wait behind a question.

import { isHost, isTelevision } from "../me.js";
import { openCorrections } from "../score-sheet/corrections.js";
import { mayCorrect } from "../score-sheet/inspect.js";
import { badgeOf, icon, playersOf } from "../shared/badges.js";
import { pairPicture } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { sentences, signed } from "../shared/words.js";

const strip = byId("strip");

function face(move) {
  if (move.action === "hold") return [icon("hold"), make("b", {}, gettext("Hold"))];
  if (!move.pigs) return [make("b", {}, gettext("One pig"))];
  return [
    pairPicture(move),
    make("b", {}, move.points ? signed(move.gain ?? move.points) : move.label),
  ];
}

function played(move, game) {
  const isEarlier = move.turn !== game.turn;
  const classes = [isEarlier && "earlier", move.points === 0 && "bust", move.question && "doubted"];
  const words = move.question
    ? gettext("{throw}? The station is not sure", { throw: move.text })
    : move.text;
  const change = gettext("Change {move}", { move: words });
  const parts = [
    isEarlier && badgeOf(playersOf(game)[move.player]),
    ...face(move),
    move.question && make("i", {}, "?"),
  ];
  const tile = mayCorrect(move)
    ? make("button", { "aria-label": change, onclick: () => openCorrections(move) }, ...parts)
    : make("span", { role: "img", "aria-label": words }, ...parts);
  return make("li", { className: classes.filter(Boolean).join(" ") }, tile);
}

function waiting(move) {
  const unnamed = move.action === "hold" ? gettext("Waiting: a hold") : gettext("Waiting: a toss");
  const words = move.label ? gettext("Waiting: {throw}", { throw: move.label }) : unnamed;
  const tile = make("span", { role: "img", "aria-label": words }, ...face(move));
  return make("li", { className: "queued" }, tile);
}

/** The newest move stays in view, and the older ones scroll away. */
const showNewest = () => (strip.scrollLeft = strip.scrollWidth);

export function showStrip({ game, station }) {
  const moves = station.strip?.moves ?? [];
  strip.hidden = !game || game.winners.length > 0;
  const facts = [game?.id, game?.turn, moves, station.queued, isHost(), station.legal.correct];
  redraw(strip, facts, () => {
    requestAnimationFrame(showNewest);
    const tiles = [...moves.map((move) => played(move, game)), ...station.queued.map(waiting)];
    const tap = isHost() && !isTelevision && gettext("Tap one to change it.");
    const hint = sentences(gettext("Each throw shows here."), tap);
    return tiles.length ? tiles : [make("li", { className: "hint" }, hint)];
  });
}
