// What the station makes of the camera's picture: the mat, the pigs on it, and advice.

import { chart } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { pointsInWords, sentences } from "../shared/words.js";

const LOOK_MS = 400;

/** Places an element within its parent, by fractions. */
export function place(element, [x0, y0, x1, y1]) {
  const percent = (fraction) => `${100 * fraction}%`;
  Object.assign(element.style, {
    left: percent(x0),
    top: percent(y0),
    width: percent(x1 - x0),
    height: percent(y1 - y0),
  });
  return element;
}

function showSight({ advice, reading, size }) {
  redraw(byId("advice"), advice, () =>
    (advice?.length === 0 ? [gettext("The picture is good.")] : (advice ?? [])).map((words) =>
      make("li", {}, words),
    ),
  );
  redraw(byId("mat"), reading, () =>
    (reading?.pigs ?? []).map(({ pose, sure, box }) => {
      const name = make("span", {}, chart.poses[pose], !sure && "?");
      const found = make("div", { className: sure ? "found" : "found unsure" }, name);
      return place(
        found,
        box.map((edge, at) => edge / size[at % 2]),
      );
    }),
  );
}

/** A few times a second, gives `whenSeen` the set-up and reading, and when they were asked for. */
export async function watchSight(whenSeen) {
  const askedAt = performance.now();
  const sight = !document.hidden && (await ask("/api/setup", undefined, { quietly: true }));
  if (sight) {
    showSight(sight);
    whenSeen(sight, askedAt);
  }
  setTimeout(watchSight, LOOK_MS, whenSeen);
}

export function inWords({ label, points, sure, pigs }) {
  if (!label) {
    return ngettext("The station saw {count} pig.", "The station saw {count} pigs.", pigs.length);
  }
  const doubt = !sure && gettext("The station would ask about this.");
  return sentences(`${label}, ${pointsInWords(points)}.`, doubt);
}
