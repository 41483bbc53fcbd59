// The page behind a table's QR code, on which that table enters its final scores.

import { byId } from "../shared/dom.js";
import { on, tell } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { ask, newId } from "../shared/requests.js";
import { scoreFields, showScoreFields, typedScores } from "./scores.js";

const ROUTE = "/api/evening/table";
const options = { headers: { "X-Seat": encodeURIComponent(location.hash.slice(1)) } };
let table;

/** One player reaches the target, and no throw is worth more than 60. */
function isUsual(scores, target) {
  const reached = scores.filter((score) => score >= target);
  return reached.length === 1 && reached[0] < target + 60;
}

function statusOf({ scores, game }) {
  if (scores) return gettext("The scores are in. If one is wrong, tell the host.");
  if (game) return gettext("This game is played under the camera, which keeps its score.");
  return gettext("When the game is over, enter everyone’s total. Someone who was put out has 0.");
}

function show(answer) {
  if (!answer) return;
  const isSame = !answer.scores && `${table?.players}` === `${answer.players}`;
  const typed = new Map(scoreFields().map((field, at) => [table.players[at], field.value]));
  table = answer;
  byId("title").textContent = table.evening;
  byId("which").textContent =
    `${table.title} · ${gettext("Table {number}", { number: table.table + 1 })}`;
  if (!isSame)
    showScoreFields({
      ...table,
      scores: table.scores ?? table.players.map((name) => typed.get(name)),
    });
  for (const field of scoreFields()) field.disabled = Boolean(table.game);
  byId("status").textContent = statusOf(table);
  byId("send").hidden = Boolean(table.game);
  byId("own-table").hidden = false;
}

const load = async () => show(await ask(ROUTE, undefined, options));

document.querySelector("form").onsubmit = async (event) => {
  event.preventDefault();
  tell("problem", "");
  const doubt = gettext(
    "A game to {target} does not usually end like that. Send these scores?",
    table,
  );
  if (!isUsual(typedScores(), table.target) && !confirm(doubt)) return;
  const result = { id: newId(), players: table.players, scores: typedScores() };
  const answer = await ask(ROUTE, result, options);
  if (answer) show(answer);
  else load();
};

on("problem", (message) => (byId("problem").textContent = message));
addEventListener("hashchange", () => location.reload());
document.addEventListener("visibilitychange", () => document.hidden || load());
load();
