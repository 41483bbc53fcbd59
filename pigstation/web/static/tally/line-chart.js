// A chart of lines, which scales with its box.

import { makeSvg } from "../shared/dom.js";

const [WIDTH, HEIGHT] = [520, 300];
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 500, 12, 248];

/** An axis has its `ticks`, a `label` for each, and may have a `scale` such as Math.log. */
function placer({ ticks, scale = (value) => value }, from, to) {
  const [low, high] = [scale(ticks[0]), scale(ticks.at(-1))];
  return (value) => from + ((to - from) * (scale(value) - low)) / (high - low);
}

/** Each line has a `className` and its `points`. A line of one point is drawn as a dot. */
export function lineChart(description, across, up, lines) {
  const [x, y] = [placer(across, LEFT, RIGHT), placer(up, BOTTOM, TOP)];
  const text = (at, height, anchor, words) =>
    makeSvg("text", { x: at, y: height, "text-anchor": anchor }, words);
  const levels = up.ticks.flatMap((tick) => [
    makeSvg("line", { x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick), class: tick ? "" : "zero" }),
    text(LEFT - 6, y(tick) + 5, "end", up.label(tick)),
  ]);
  const drawn = lines.map(({ className, points }) => {
    const places = points.map(([a, b]) => [x(a), y(b)]);
    if (places.length > 1)
      return makeSvg("polyline", { class: className, points: places.join(" ") });
    return makeSvg("circle", { class: className, cx: places[0][0], cy: places[0][1], r: 7 });
  });
  return makeSvg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH + 16} ${HEIGHT}`,
      role: "img",
      "aria-label": description,
    },
    ...levels,
    ...across.ticks.map((tick) => text(x(tick), BOTTOM + 22, "middle", across.label(tick))),
    text((LEFT + RIGHT) / 2, HEIGHT - 6, "middle", across.title),
    ...drawn,
  );
}

/** Even steps that reach from `low` to `high`, with one of them at zero. */
export function evenTicks(low, high) {
  const rough = (high - low) / 5;
  const size = 10 ** Math.floor(Math.log10(rough));
  const step = size * [1, 2, 5, 10].find((each) => size * each >= rough);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}
