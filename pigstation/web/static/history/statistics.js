// What all the throws add up to.

import { chart } from "../shared/chart.js";
import { byId, make, posePicture } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { decimal, percent, sentences } from "../shared/words.js";
import { tableRow } from "./page.js";

const share = (part, whole = 1) => (whole ? percent(part / whole, 1) : "–");

function recordRow({ name, games, wins, best_turn, throws, points, pig_outs, oinkers }) {
  const average = throws ? decimal(points / throws, 1) : "–";
  const figures = [games, wins, best_turn, throws, average, pig_outs, oinkers];
  return tableRow([make("bdi", {}, name)], ...figures);
}

function show({ records, poses, camera: { throws, asked, corrected } }) {
  const landed = poses.reduce((sum, { count }) => sum + count, 0);
  const poseRow = ({ pose, count, kern }) =>
    tableRow([posePicture(pose), chart.poses[pose]], count, share(count, landed), share(kern));
  byId("records").replaceChildren(...records.map(recordRow));
  byId("poses").replaceChildren(...poses.map(poseRow));
  const withShare = (count) => `${decimal(count, 0)} (${share(count, throws)})`;
  const parts = { asked: withShare(asked), corrected: withShare(corrected) };
  byId("camera-record").textContent = throws
    ? sentences(
        ngettext("It has read {count} throw.", "It has read {count} throws.", throws),
        gettext("It had to ask about {asked}, and was corrected on {corrected}.", parts),
      )
    : gettext("It has not read any real throws yet.");
}

ask("/api/statistics").then((statistics) => statistics && show(statistics));
