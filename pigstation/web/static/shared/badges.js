// Icons, and the badge by which each player is known: an icon with a colour of its own.

import { make, makeSvg } from "./dom.js";
import { pgettext } from "./language.js";

export const BADGE_NAMES = {
  heart: pgettext("badge", "heart"),
  fish: pgettext("badge", "fish"),
  tree: pgettext("badge", "tree"),
  star: pgettext("badge", "star"),
  moon: pgettext("badge", "moon"),
  cat: pgettext("badge", "cat"),
  boat: pgettext("badge", "boat"),
  flower: pgettext("badge", "flower"),
  apple: pgettext("badge", "apple"),
  house: pgettext("badge", "house"),
  cloud: pgettext("badge", "cloud"),
  rocket: pgettext("badge", "rocket"),
};

/** One of the icons in the template icons.html. */
export const icon = (name) =>
  makeSvg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    makeSvg("use", { href: `#icon-${name}` }),
  );

export const badgeOf = ({ badge }) =>
  make("span", { className: "badge", "data-badge": badge }, icon(badge));

/** A badge and a name. A right-to-left name does not reorder what is beside it. */
export const nameTag = (player) =>
  make(
    "span",
    { className: "name-tag" },
    player.badge && badgeOf(player),
    make("bdi", {}, player.name),
  );

/** The same for a narrow place on the game page, where the name shrinks so as to stay whole. */
export const fittedNameTag = (player) =>
  make(
    "div",
    { className: "name-tag" },
    badgeOf(player),
    make("div", { className: "fitted" }, make("bdi", {}, player.name)),
  );

/** The players of the game in play, with the fields that the history gives its players. */
export const playersOf = (game) =>
  game.players.map((player, seat) => ({
    ...player,
    badge: game.badges[seat],
    guest: game.guests.includes(player.name),
    head_start: new Map(Object.entries(game.rules.head_starts)).get(player.name) ?? 0,
  }));

/** Gives an element a player's colours, or with no player takes them away. */
export function colourAs(element, player) {
  if (player) element.dataset.badge = player.badge;
  else delete element.dataset.badge;
}
