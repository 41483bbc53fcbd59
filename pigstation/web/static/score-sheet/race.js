// A chart of everyone's total, turn by turn. Dots lead from each line to its player's badge.

import { makeSvg } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { isolated } from "../shared/words.js";
import { byTurn } from "./turns.js";

const DESCRIPTION = gettext("A chart of each player’s total, turn by turn.");
const GRID_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const MAX_LETTERS = 20;

/** Moves the labels' heights apart, so that none overlap and none is lower than `bottom`. */
function spread(wanted, gap, bottom) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [];
  order.forEach((seat, at) => {
    const lowest = bottom - gap * (order.length - 1 - at);
    placed[seat] = Math.min(lowest, Math.max(wanted[seat], at ? placed[order[at - 1]] + gap : 0));
  });
  return placed;
}

/** The list beside the chart has every name in full. */
function shortened(name) {
  const letters = [...name];
  return letters.length > MAX_LETTERS ? `${letters.slice(0, MAX_LETTERS - 1).join("")}…` : name;
}

function badgeAt(x, y, size, badge) {
  const transform = `translate(${x - size / 3} ${y - size / 3}) scale(${size / 36})`;
  return [
    makeSvg("circle", { cx: x, cy: y, r: size / 2 }),
    makeSvg("use", { href: `#icon-${badge}`, transform }),
  ];
}

/** Draws it at `width` by `height` pixels, so that its text is the same size on any screen. */
export function raceChart(players, moves, { width, height = 300, isOfCards = false }) {
  const standings = byTurn(moves.filter(({ counts }) => counts !== false)).map(
    (turn) => turn.at(-1).totals,
  );
  const totals = players.map(({ head_start }, seat) => [
    head_start,
    ...standings.map((each) => each[seat] ?? 0),
  ]);
  const names = players.map(({ name }) => shortened(name));
  const highest = totals.flat().reduce((most, total) => Math.max(most, total), 4);

  // Widths and heights are counted in letters, and a letter is as large as leaves room for all.
  const digits = `${highest}`.length;
  const labelWidth = 4.5 + 0.68 * (digits + 1 + Math.max(...names.map((name) => [...name].length)));
  const labelsHeight = 1.35 * players.length + 2.5;
  const letter = Math.min(
    width / Math.max(30, 2.2 * labelWidth),
    height / Math.max(11, labelsHeight),
  );
  const gap = 1.35 * letter;
  const [left, right] = [letter * (0.6 * digits + 0.8), width - letter * labelWidth];
  const [top, bottom] = [letter, height - 1.5 * letter];
  const x = (at) => left + ((right - left) * at) / Math.max(1, standings.length);
  const y = (total) => bottom - ((bottom - top) * total) / highest;

  const step = GRID_STEPS.find((size) => highest / size <= 4) ?? 5000;
  const levels = Array.from({ length: Math.floor(highest / step) + 1 }, (_, at) => at * step);
  const grid = levels.flatMap((total) => [
    makeSvg("line", { x1: left, x2: right, y1: y(total), y2: y(total) }),
    makeSvg("text", { x: left - letter / 3, y: y(total), "text-anchor": "end" }, total),
  ]);
  const number = standings.length;
  const lastStep = isOfCards
    ? gettext("Hand {number}", { number })
    : gettext("Turn {number}", { number });
  const steps = { x: right, y: height - 0.6 * letter, "text-anchor": "end" };

  const heights = spread(
    totals.map((line) => y(line.at(-1))),
    gap,
    bottom,
  );
  const lines = totals.map((line, seat) => {
    const [endX, endY] = [right + 3 * letter, heights[seat]];
    const points = line.map((total, at) => `${x(at)},${y(total)}`);
    const toBadge = { x1: right, y1: y(line.at(-1)), x2: endX - gap / 2, y2: endY };
    const label = `${line.at(-1)} ${isolated(names[seat])}`;
    return makeSvg(
      "g",
      { "data-badge": players[seat].badge },
      makeSvg("line", toBadge),
      makeSvg("polyline", { points: points.join(" "), "stroke-width": letter / 4 }),
      ...badgeAt(endX, endY, gap, players[seat].badge),
      makeSvg("text", { x: endX + letter, y: endY }, label),
    );
  });
  const frame = { class: "race", viewBox: `0 0 ${width} ${height}`, "font-size": letter };
  return makeSvg(
    "svg",
    { ...frame, role: "img", "aria-label": DESCRIPTION },
    ...grid,
    makeSvg("text", steps, lastStep),
    ...lines,
  );
}
