// What a tally adds up to: its charts, its table, and its findings in words.

import { chart } from "../shared/chart.js";
import { byId, make, posePicture, redraw, setText } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/language.js";
import { decimal, percent, sentences } from "../shared/words.js";
import { evenTicks, lineChart } from "./line-chart.js";

const poses = Object.keys(chart.poses);

function bar({ share, low, high }, className, widest) {
  const [fill, interval] = [make("i"), make("u")];
  const across = (value) => `${(100 * value) / widest}%`;
  fill.style.width = across(share);
  Object.assign(interval.style, { left: across(low), width: across(high - low) });
  const ends = gettext("{low} to {high}", { low: percent(low, 1), high: percent(high, 1) });
  const words = make("span", {}, make("b", {}, percent(share, 1)), make("small", {}, ends));
  return make("div", { className: `bar ${className}` }, make("div", {}, fill, interval), words);
}

function shareRows(report) {
  const all = [
    ["own", report],
    ["kern", report.kern],
    ["compared", report.compared],
  ];
  const shown = all.filter(([, each]) => each);
  const widest = Math.max(
    ...shown.flatMap(([, each]) => poses.map((pose) => each.poses[pose].high)),
  );
  return poses.map((pose) => {
    const name = make(
      "span",
      {},
      chart.poses[pose],
      make("small", {}, decimal(report.poses[pose].count, 0)),
    );
    const bars = shown.map(([kind, each]) => bar(each.poses[pose], kind, widest));
    return make("li", { className: pose }, posePicture(pose), name, make("div", {}, ...bars));
  });
}

function settlingChart({ settling }) {
  if (!settling.length) return [];
  const powers = Math.max(1, Math.ceil(Math.log10(settling.at(-1).throws)));
  const across = {
    ticks: Array.from({ length: powers + 1 }, (_, power) => 10 ** power),
    scale: Math.log,
    label: (throws) => decimal(throws, 0),
    title: gettext("Throws so far"),
  };
  const highest = Math.max(...settling.flatMap(({ shares }) => shares));
  const lines = poses.map((pose, at) => ({
    className: pose,
    points: settling.map(({ throws, shares }) => [throws, shares[at]]),
  }));
  const up = { ticks: evenTicks(0, highest), label: percent };
  return [lineChart(gettext("How the shares settle"), across, up, lines)];
}

function outcomesTable({ outcomes }) {
  const head = (pose, scope) =>
    make("th", { scope }, Object.assign(posePicture(pose), { alt: chart.poses[pose] }));
  const cell = (first, second) => {
    const found = outcomes.find(({ pigs }) => `${pigs}` === `${[first, second]}`);
    if (!found) return make("td");
    // Translators: Short for points, in a narrow cell.
    const worth = make("small", {}, gettext("{points} pt", found));
    return make("td", { title: found.label }, make("b", {}, decimal(found.count, 0)), worth);
  };
  const row = (pose) =>
    make("tr", {}, head(pose, "row"), ...poses.map((other) => cell(pose, other)));
  return [
    make("thead", {}, make("tr", {}, make("td"), ...poses.map((pose) => head(pose, "col")))),
    make("tbody", {}, ...poses.map(row)),
  ];
}

function findings({ kern, compared, independence }) {
  const finding = (question, { words }) => [make("h3", {}, question), make("p", {}, words)];
  const who = make(
    "small",
    {},
    gettext("John Kern is a statistician who published a count of 6,000 throws."),
  );
  const other = compared && gettext("Do these pigs differ from those in {name}?", compared);
  return [
    ...(kern ? [...finding(gettext("Do these pigs differ from Kern’s?"), kern), who] : []),
    ...(compared ? finding(other, compared) : []),
    ...finding(gettext("Does one pig affect the other?"), independence),
  ];
}

export function showFigures(report) {
  const { kern, compared, touching, expected_points: points } = report;
  const key = (className, name) => make("span", { className: `key ${className}` }, make("i"), name);
  redraw(byId("shares"), report, () => shareRows(report));
  redraw(byId("key"), [kern?.name, compared?.name], () => [
    kern && key("kern", kern.name),
    compared && key("compared", compared.name),
  ]);
  redraw(byId("settling"), report.settling, () => settlingChart(report));
  redraw(byId("outcomes"), report.outcomes, () => outcomesTable(report));
  redraw(byId("findings"), [kern, compared, report.independence], () => findings(report));
  const expected = gettext("On average, a throw scores {points} points.", {
    points: decimal(points, 2),
  });
  const touched = ngettext("The pigs touched once.", "The pigs touched {count} times.", touching);
  setText(byId("expected"), report.throws ? sentences(expected, touched) : "");
}
