// Settles a dispute: a throw's photo, large, with what the station made of each pig.

import { chart } from "../shared/chart.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make, posePicture } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { percent } from "../shared/words.js";

const dialog = byId("throw-photo");
const frame = byId("large-photo");
const outlines = byId("outlines-switch");

outlines.onchange = ({ target }) => frame.classList.toggle("plain", !target.checked);

/** The station is never quite certain. */
const sureness = (share) =>
  share > 0.99
    ? gettext("over {share} sure", { share: percent(0.99) })
    : gettext("{share} sure", { share: percent(share) });

const middleOf = ({ box }) => (box[1] + box[3]) / 2;

/** The higher pig is named above its outline and the lower one below, so the names never meet. */
function outline(pig, at, pigs) {
  const [left, top, right, bottom] = pig.box.map((edge) => 100 * Math.min(1, Math.max(0, edge)));
  const highest = middleOf(pigs[0]) <= middleOf(pigs.at(-1)) ? 0 : 1;
  const sides = [at === highest ? "above" : "below", left + right < 100 ? "left" : "right"];
  const name = make("span", { className: sides.join(" ") }, `${at + 1}. ${chart.poses[pig.pose]}`);
  const box = make("div", { className: "outline" }, name);
  box.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  return box;
}

function pigRow({ pose, confidence }, at) {
  const name = make("b", {}, `${at + 1}. ${chart.poses[pose]}`);
  const sure = confidence !== null && make("small", {}, sureness(confidence));
  return make("li", {}, posePicture(pose), make("span", {}, name, sure));
}

function findings({ reading, label }) {
  if (!reading)
    return [make("p", {}, gettext("The station’s reading of this photo was not kept."))];
  const verdict = reading.sure
    ? gettext("The station was sure of this: {throw}.", { throw: reading.label })
    : gettext("The station was not sure, so it asked. Its guess: {throw}.", {
        throw: reading.label,
      });
  const changed = gettext("A player changed it to: {throw}.", { throw: label });
  return [
    make("ol", {}, ...reading.pigs.map(pigRow)),
    reading.label && make("p", {}, verdict),
    label && reading.label && label !== reading.label && make("p", {}, changed),
  ].filter(Boolean);
}

/** `shown` is a move or a question. `change`, if given, opens its corrections. */
export function openPhoto(shown, change) {
  const { text, photo, reading } = shown;
  const gone = () =>
    frame.replaceChildren(make("p", {}, gettext("This photo is no longer available.")));
  const picture = make("img", { src: photo, alt: text, onerror: gone });
  byId("throw-photo-title").textContent = text;
  frame.style.setProperty("--ratio", reading ? reading.size[0] / reading.size[1] : 4 / 3);
  frame.replaceChildren(picture, ...(reading?.pigs ?? []).map(outline));
  byId("as-read").replaceChildren(...findings(shown));
  outlines.hidden = !reading;
  byId("change-throw").hidden = !change;
  byId("change-throw").onclick = () => {
    dialog.close();
    change();
  };
  openDialog(dialog);
}
