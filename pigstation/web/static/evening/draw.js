// The draw: each round's tables, with their scores, and for a host their codes and buttons.

import { isHost } from "../me.js";
import { qrCode } from "../pairing/qr.js";
import { make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { signed } from "../shared/words.js";
import { openResult } from "./result.js";

/** Each table's code, which stays the same all evening. */
const codes = new Map();

function codeOf(evening, { round, table }) {
  const [place, query] = [
    make("div", { className: "code" }),
    new URLSearchParams({ round, table }),
  ];
  const key = `${evening.id} ${query}`;
  if (!codes.has(key)) codes.set(key, ask(`/api/evening/code?${query}`));
  codes.get(key).then((code) => {
    if (!code) return codes.delete(key);
    place.append(
      qrCode(code.qr),
      make("a", { href: code.link }, gettext("Scan to enter the scores")),
    );
  });
  return place;
}

export const playUnderCamera = async ({ round, table }) =>
  (await send({ type: "play_table", round, table })) && location.assign("/");

function seat(game, name, at) {
  const score = game.scores && [
    make("b", {}, game.scores[at]),
    make("small", {}, signed(game.points[at])),
  ];
  return make("li", {}, make("bdi", {}, name), ...(score ?? []));
}

function buttons(game) {
  const edit = { onclick: () => openResult(game) };
  const play = { onclick: () => playUnderCamera(game) };
  return make(
    "div",
    { className: "row" },
    make("button", edit, game.scores ? gettext("Correct the scores") : gettext("Enter the scores")),
    !game.scores && make("button", play, gettext("Play under the camera")),
  );
}

function card(evening, game) {
  const mayEdit = isHost() && evening.under_way;
  const hasCode = mayEdit && game.round === evening.current_round && !game.game;
  return make(
    "article",
    {},
    make("h3", {}, gettext("Table {number}", { number: game.table + 1 })),
    make("ol", {}, ...game.players.map((name, at) => seat(game, name, at))),
    game.under_camera && make("small", {}, gettext("Under the camera")),
    game.typed_in && make("small", {}, gettext("Typed in")),
    hasCode && codeOf(evening, game),
    mayEdit && buttons(game),
  );
}

export function roundSections(evening) {
  return evening.rounds.map(({ title, games }) => {
    const cards = make("div", { className: "tables" }, ...games.map((game) => card(evening, game)));
    return make("section", { "aria-label": title }, make("h2", {}, title), cards);
  });
}
