// The new-game form.

import { byId, openDialog } from "./dom.js";
import { send, state } from "./station.js";

const dialog = byId("new-game");
const form = dialog.querySelector("form");
const seats = byId("seats");
const switches = [...form.querySelectorAll("[type=checkbox]")];

function addSeat(name = "") {
  const row = byId("seat").content.firstElementChild.cloneNode(true);
  const [input, starts] = row.querySelectorAll("input");
  const number = seats.children.length + 1;
  input.value = name;
  input.placeholder = `Player ${number}`;
  input.setAttribute("aria-label", input.placeholder);
  starts.checked = number === 1;
  seats.append(row);
  byId("add-seat").disabled = number >= Number(form.dataset.most);
  return input;
}

byId("add-seat").onclick = () => addSeat().focus();

form.onsubmit = async (event) => {
  event.preventDefault();
  const taken = [...seats.children].map((row) => row.querySelectorAll("input")).filter(([name]) => name.value.trim());
  const rules = Object.fromEntries(switches.map((box) => [box.name, box.checked]));
  const game = {
    players: taken.map(([name]) => name.value),
    first: Math.max(0, taken.findIndex(([, starts]) => starts.checked)),
    rules: { ...rules, target: form.elements.target.valueAsNumber },
  };
  if (await send(game, "/api/games")) dialog.close();
};

export function openNewGame() {
  const game = state?.game;
  seats.replaceChildren();
  game?.players.forEach((player) => addSeat(player.name));
  while (seats.children.length < Number(form.dataset.least)) addSeat();
  if (game) {
    form.elements.target.value = game.rules.target;
    for (const box of switches) box.checked = game.rules[box.name];
  }
  byId("unfinished").hidden = !game || game.winners.length > 0;
  openDialog(dialog);
}
