// Puts numbers and names into text.

export const percent = (share) => `${Math.round(100 * share)}%`;

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

/** Marks a name off, so that a right-to-left one does not reorder the words and numbers near it. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** As in +5, −5 and 0. */
export const signed = (points) => (points < 0 ? `−${-points}` : `${points ? "+" : ""}${points}`);
