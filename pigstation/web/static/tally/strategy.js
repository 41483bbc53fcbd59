// Plays two strategies against each other, and shows what one more throw is worth.

import { byId, make } from "../shared/dom.js";
import { tell } from "../shared/events.js";
import { gettext, ngettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { decimal, percent, sentences } from "../shared/words.js";
import { evenTicks, lineChart } from "./line-chart.js";

const PATIENCE_SECONDS = 60;
const ENOUGH_THROWS = 100;
const form = byId("strategies");

/** The tally may have grown since. */
const basis = ({ throws }) =>
  sentences(
    ngettext("Worked out from {count} throw.", "Worked out from {count} throws.", throws),
    throws < ENOUGH_THROWS && gettext("That is too few to trust."),
  );

function showGains({ gains, break_even: even, throws }) {
  const title = gettext("Points at risk");
  const across = { ticks: evenTicks(0, gains.length - 1), label: String, title };
  const ticks = evenTicks(Math.min(-1, gains.at(-1)), Math.max(1, gains[0]));
  const lines = [{ className: "gain", points: gains.map((gain, atRisk) => [atRisk, gain]) }];
  if (even !== null && even < gains.length) lines.push({ className: "gain", points: [[even, 0]] });
  const description = gettext("What one more throw gains on average, by the points at risk");
  const up = { ticks, label: (gain) => decimal(gain, 1) };
  byId("gains").replaceChildren(
    make("small", {}, description),
    lineChart(description, across, up, lines),
  );
  const crossing =
    even === null
      ? gettext("No throw has been a bust yet, so another always looks worth it.")
      : gettext(
          "The line crosses zero at {points} points. With fewer at risk, another throw gains points on average. With more, it loses them.",
          { points: decimal(even, 1) },
        );
  byId("break-even").textContent = sentences(crossing, basis({ throws }));
}

/** `route` gives the address of the tallies that are on show, with a path and more of a query. */
export function offerStrategies(route) {
  form.onchange = () => byId("chances").replaceChildren();
  form.onsubmit = async (event) => {
    event.preventDefault();
    tell("problem", "");
    const names = ["first", "second"].map((name) => form.elements[name].selectedOptions[0].text);
    byId("chances").textContent = gettext("Working it out…");
    const options = { seconds: PATIENCE_SECONDS };
    const answer = await ask(route("/strategies", new FormData(form)), undefined, options);
    const line = (chance, at) =>
      make(
        "b",
        {},
        gettext("{strategy} wins {share} of games.", {
          strategy: names[at],
          share: percent(chance, 1),
        }),
      );
    if (!answer) return byId("chances").replaceChildren();
    byId("chances").replaceChildren(...answer.wins.map(line), basis(answer));
    showGains(answer);
  };
}
