// Puts numbers and names into text.

import { locale, ngettext } from "./language.js";

export function decimal(value, digits, style = "decimal") {
  const options = { style, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(locale, options);
}

export const percent = (share, digits = 0) => decimal(share, digits, "percent");

export const pointsInWords = (count) => ngettext("{count} point", "{count} points", count);

export const throwsInWords = (count) => ngettext("{count} throw", "{count} throws", count);

/** Marks a name off, so that a right-to-left one does not reorder the words and numbers near it. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** As in +5, −5 and 0. */
export const signed = (points) => (points < 0 ? `−${-points}` : `${points ? "+" : ""}${points}`);

/** Whole sentences, one after another. Any that is missing is left out. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");
