// The new-game form, and the way back to an unfinished game.

import { byId, make, openDialog } from "./dom.js";
import { standing } from "./listing.js";
import { allowSeats, offerNames, seated, setSeats } from "./seats.js";
import { ask, send, state } from "./station.js";
import { takeTheVoice } from "./voice.js";

const dialog = byId("new-game");
const form = dialog.querySelector("form");
const switches = [...byId("house-rules").querySelectorAll("[type=checkbox]")];
const presets = { classic: [], family: ["oinker_costs_turn", "piggy_back_is_oinker"] };
const OFFERED_GAMES = 3;

function markPreset() {
  for (const [name, on] of Object.entries(presets)) {
    byId(name).setAttribute("aria-pressed", switches.every((box) => box.checked === on.includes(box.name)));
  }
}

for (const [name, on] of Object.entries(presets)) {
  byId(name).onclick = () => {
    for (const box of switches) box.checked = on.includes(box.name);
    markPreset();
  };
}
byId("house-rules").onchange = markPreset;

async function begin(command, path) {
  await takeTheVoice();
  if (await send(command, path)) dialog.close();
}

form.onsubmit = (event) => {
  event.preventDefault();
  const seats = seated();
  const first = Math.max(0, seats.findIndex(({ starts }) => starts));
  const rules = Object.fromEntries(switches.map((box) => [box.name, box.checked]));
  const game = {
    players: seats.map(({ name }) => name),
    bots: Object.fromEntries(seats.filter(({ level }) => level).map(({ name, level }) => [name, level])),
    first,
    rules: { ...rules, target: form.elements.target.valueAsNumber },
  };
  begin(game, "/api/games");
};

async function offerThePast(onTable) {
  const [names, past] = await Promise.all([ask("/api/players"), ask("/api/history")]);
  if (!names || !past) return;
  offerNames(names.players);
  const unfinished = past.games.filter(({ id, finished, length }) => !finished && length && id !== onTable);
  const row = (game) =>
    make("li", {}, make("span", {}, standing(game)), make("button", { onclick: () => begin({ type: "reopen", game: game.id }) }, "Resume"));
  const offer = [make("h3", {}, "Or go back to an unfinished game"), make("ol", { className: "list" }, ...unfinished.slice(0, OFFERED_GAMES).map(row))];
  byId("resumable").replaceChildren(...(unfinished.length ? offer : []));
}

export function openNewGame() {
  const { game } = state;
  const levels = new Map(Object.entries(game?.bots ?? {}));
  setSeats((game?.players ?? []).map(({ name }) => ({ name, level: levels.get(name) })));
  allowSeats(Number(form.dataset.least), Number(form.dataset.most));
  if (game) {
    form.elements.target.value = game.rules.target;
    for (const box of switches) box.checked = game.rules[box.name];
  }
  markPreset();
  byId("unfinished").hidden = !game || game.winners.length > 0;
  openDialog(dialog);
  if (!game) form.querySelector("[name=player]").focus();
  offerThePast(game?.id);
}

byId("open-new-game").onclick = byId("start-anew").onclick = openNewGame;
