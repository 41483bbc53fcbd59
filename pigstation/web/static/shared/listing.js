// A stored game in a few words.

import { gettext, locale } from "./language.js";
import { isolated } from "./words.js";

const KINDS = {
  pass_the_pigs: gettext("Pass the Pigs"),
  pig_pile: gettext("Pig Pile"),
  evening: gettext("Evening"),
  tally: gettext("Tally"),
};

export const kindOf = ({ kind }) => KINDS[kind] ?? kind;

export const standing = ({ players }) =>
  players.map(({ known_as, total }) => `${isolated(known_as)}: ${total}`).join(", ");

export function outcome({ players }) {
  const names = players.filter(({ won }) => won).map(({ known_as }) => isolated(known_as));
  if (!names.length) return gettext("Unfinished");
  return names.length > 1
    ? gettext("{names} won", { names })
    : gettext("{name} won", { name: names[0] });
}

export const dateOf = ({ started }) =>
  started && new Date(started).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
