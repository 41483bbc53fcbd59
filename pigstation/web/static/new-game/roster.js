// The roster, as faces to tap, and who the names that are typed turn out to be.

import { nameTag } from "../shared/badges.js";
import { make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { isolated } from "../shared/words.js";

/** Each has a `name` and a `badge`, and may be `hidden`. Whoever played last comes first. */
export async function fetchRoster() {
  const { players = [] } = (await ask("/api/roster")) ?? {};
  return players;
}

export function faceButton(player, properties) {
  return make("button", { type: "button", ...properties }, nameTag(player));
}

/** For each name: the `person` on the roster or null, and the first of the names that is theirs. */
export async function identify(names) {
  if (!names.length) return [];
  const query = new URLSearchParams(names.map((name) => ["name", name]));
  const answer = await ask(`/api/roster/identify?${query}`, undefined, { quietly: true });
  return names.map((_, at) => ({
    person: answer?.players[at] ?? null,
    isOtherName: answer?.is_other_name[at] ?? false,
    sameAs: answer?.same_as[at] ?? at,
  }));
}

export const twiceSeated = (first, second) =>
  gettext(
    "{first} and {second} count as the same person, and share one record. " +
      "If they are two people, add an initial to one name.",
    { first: isolated(first), second: isolated(second) },
  );

export const meansSomeoneElse = (typed, name) =>
  gettext(
    "{typed} is another name of {name}, who will be seated. For a new player, " +
      "add an initial, or remove that name under History, Players.",
    { typed: isolated(typed), name: isolated(name) },
  );

export const guestOnRoster = (name) =>
  gettext(
    "{name} is on the roster, but is seated as a guest, so this game will not go on " +
      "their record. If it should, remove the guest and tap their face.",
    { name: isolated(name) },
  );
