// This turn's throws, the end of the turn before, and any moves that wait behind a question.

import { isHost, isTelevision } from "../me.js";
import { openCorrections } from "../score-sheet/corrections.js";
import { mayCorrect } from "../score-sheet/inspect.js";
import { badgeOf, icon, playersOf } from "../shared/badges.js";
import { pairPicture } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { signed } from "../shared/words.js";

const strip = byId("strip");

function face(move) {
  if (move.action === "hold") return [icon("hold"), make("b", {}, "Hold")];
  if (!move.pigs) return [make("b", {}, "One pig")];
  return [pairPicture(move), make("b", {}, move.points ? signed(move.gain ?? move.points) : move.label)];
}

function played(move, game) {
  const isEarlier = move.turn !== game.turn;
  const classes = [isEarlier && "earlier", move.points === 0 && "bust", move.question && "doubted"];
  const words = move.question ? `${move.text}? The station is not sure` : move.text;
  const parts = [
    isEarlier && badgeOf(playersOf(game)[move.player]),
    ...face(move),
    move.question && make("i", {}, "?"),
  ];
  const tile = mayCorrect(move)
    ? make("button", { "aria-label": `Change ${words}`, onclick: () => openCorrections(move) }, ...parts)
    : make("span", { role: "img", "aria-label": words }, ...parts);
  return make("li", { className: classes.filter(Boolean).join(" ") }, tile);
}

function waiting(move) {
  const words = `Waiting: ${move.label ?? (move.action === "hold" ? "a hold" : "a toss")}`;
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
    const hint = isHost() && !isTelevision ? " Tap one to change it." : "";
    return tiles.length ? tiles : [make("li", { className: "hint" }, `Each throw shows here.${hint}`)];
  });
}
