// The first three places of an evening.

import { badgeOf } from "../shared/badges.js";
import { make } from "../shared/dom.js";

const winner = (player) =>
  make("p", {}, player.badge && badgeOf(player), make("bdi", {}, player.name));

export function podium(standings, tag = "div") {
  const steps = [1, 2, 3].map((place) => {
    const names = standings.filter((player) => player.place === place).map(winner);
    return make("div", { "data-place": place }, ...names, make("b", {}, names.length ? place : ""));
  });
  return make(tag, { className: "podium" }, ...steps);
}
