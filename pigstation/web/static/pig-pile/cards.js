// Draws Pig Pile's cards.

import { make, posePicture } from "../shared/dom.js";
import { gettext } from "../shared/language.js";

const WILD = 0;
const specials = {
  [WILD]: [gettext("Hog Wild"), "★"],
  4: [gettext("Hog Tied"), "⊘"],
  8: [gettext("Hog Wash"), "≈"],
  11: [gettext("Ewe Turn"), "⇄"],
};
const poseFor = (value) =>
  value === WILD
    ? "leaning_jowler"
    : ["side_plain", "side_dot", "razorback", "trotter", "snouter"][Math.floor((value - 1) / 2.4)];

export const cardName = (value) =>
  value === WILD ? specials[WILD][0] : [value, specials[value]?.[0]].filter(Boolean).join(", ");

export function card(value) {
  const [title, sign] = specials[value] ?? [];
  return make(
    "span",
    { className: `card value-${value}`, role: "img", "aria-label": cardName(value) },
    make("b", {}, value === WILD ? sign : value),
    title && value !== WILD ? make("i", {}, sign) : posePicture(poseFor(value)),
    title && make("em", {}, title),
  );
}

export const cardBack = (label, count = null) =>
  make(
    "span",
    { className: "card back", role: "img", "aria-label": label },
    count !== null && make("b", {}, count),
  );
