// What the new-game form offers from earlier games: those that are unfinished.

import { byId, make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { dateOf, kindOf, standing } from "../shared/listing.js";
import { ask } from "../shared/requests.js";

const OFFERED_GAMES = 3;

function row(game, resume) {
  const date = dateOf(game) ?? gettext("date not known");
  const about = make("small", {}, `${kindOf(game)}, ${date}`);
  const button = make("button", { onclick: () => resume(game.id) }, gettext("Resume"));
  return make("li", {}, make("div", {}, make("p", {}, standing(game)), about), button);
}

function unfinishedParts(games, resume) {
  if (!games.length) return [];
  const rows = games.slice(0, OFFERED_GAMES).map((game) => row(game, resume));
  const more = make("a", { className: "button", href: "/history" }, gettext("Older games"));
  return [
    make("h3", {}, gettext("Or go back to an unfinished game")),
    make("ol", { className: "list" }, ...rows),
    ...(games.length > OFFERED_GAMES ? [more] : []),
  ];
}

/** `resume` is called with the id of the game that is chosen. */
export async function offerThePast(idOnTable, resume) {
  const past = await ask("/api/history");
  if (!past) return;
  const isUnfinished = ({ id, finished, length, name }) =>
    !finished && length && !name && id !== idOnTable;
  byId("resumable").replaceChildren(...unfinishedParts(past.games.filter(isUnfinished), resume));
}
