// The new-game form.

import { isHost } from "../me.js";
import { startPile } from "../pig-pile/commands.js";
import { playersOf } from "../shared/badges.js";
import { confirmAfter, openDialog, openersOf } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { tell } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send, state } from "../shared/station.js";
import { isolated } from "../shared/words.js";
import { takeTheVoice } from "../sound/voice.js";
import { offerThePast } from "./past.js";
import { addComputer, allowSeats, checkNames, offerRoster, seated, setSeats } from "./seats.js";

/** Whether each of the two buttons turns the gentler rules on. It leaves the other rules alone. */
const PRESETS = { classic: false, family: true };

const dialog = byId("new-game");
const form = dialog.querySelector("form");
const switches = [...byId("house-rules").querySelectorAll("[type=checkbox]")];
const gentler = [form.elements.oinker_costs_turn, form.elements.piggy_back_is_oinker];
const kinds = [...byId("kinds").children];
let hasGreeted = false;

const limitsOf = (kind) => kinds.find(({ value }) => value === kind).dataset;
const firstOf = (seats) =>
  Math.max(
    0,
    seats.findIndex(({ starts }) => starts),
  );

function markPreset() {
  for (const [name, on] of Object.entries(PRESETS)) {
    const matches = gentler.every((box) => box.checked === on);
    byId(name).setAttribute("aria-pressed", matches);
  }
}

for (const [name, on] of Object.entries(PRESETS)) {
  byId(name).onclick = () => {
    for (const box of gentler) box.checked = on;
    markPreset();
  };
}
byId("house-rules").onchange = markPreset;

function chooseKind(kind) {
  form.dataset.kind = kind;
  for (const button of kinds) button.setAttribute("aria-pressed", button.value === kind);
  const { least, most } = limitsOf(kind);
  allowSeats(Number(least), Number(most));
}

for (const button of kinds) button.onclick = () => chooseKind(button.value);

async function begin(command, path) {
  await takeTheVoice();
  if (await send(command, path)) dialog.close();
}

async function submitPile() {
  const { real_deck, third_gets_one } = form.elements;
  const least = Number(limitsOf("pile").least);
  while (!real_deck.checked && seated().length && seated().length < least) addComputer();
  const hasStarted = await startPile({
    players: seated().map(({ name, badge, level, guest }) => ({
      name,
      badge,
      guest,
      bot: Boolean(level),
    })),
    first: firstOf(seated()),
    real_deck: real_deck.checked,
    rules: { third_gets_one: third_gets_one.checked },
  });
  if (hasStarted) dialog.close();
}

/** An empty field stands for its placeholder. */
const numberIn = (field) => Number(field.value || field.placeholder);

/** What is wrong with the form's numbers, if anything. The station checks everything else. */
function problemWith(target, seats) {
  if (!target.validity.valid) {
    return gettext("“Play to” must be a whole number from 1 to {most}.", { most: target.max });
  }
  const most = numberIn(target) - 1;
  const isWrong = (field) => field && (!field.validity.valid || numberIn(field) > most);
  const wrong = seats.find(({ headStart }) => isWrong(headStart));
  if (!wrong) return null;
  const name = isolated(wrong.name);
  return gettext("{name}’s head start must be a whole number from 0 to {most}.", { name, most });
}

function submitPigs() {
  const [seats, { target }] = [seated(), form.elements];
  const problem = problemWith(target, seats);
  if (problem) return tell("problem", problem);
  const byName = (valueOf) =>
    Object.fromEntries(seats.filter(valueOf).map((seat) => [seat.name, valueOf(seat)]));
  const rules = {
    ...Object.fromEntries(switches.map((box) => [box.name, box.checked])),
    target: numberIn(target),
    head_starts: byName(({ headStart }) => headStart && numberIn(headStart)),
  };
  const game = {
    players: seats.map(({ name }) => name),
    bots: byName(({ level }) => level),
    badges: byName(({ badge }) => badge),
    guests: seats.filter(({ guest }) => guest).map(({ name }) => name),
    first: firstOf(seats),
    rules,
  };
  begin(game, "/api/games");
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const warning = await checkNames({ respell: true });
  if (!dialog.open || (warning && !confirmAfter(warning, gettext("Start anyway?")))) return;
  if (form.dataset.kind === "pile") submitPile();
  else submitPigs();
};

function fillFromPigs(game) {
  const levels = new Map(Object.entries(game.bots));
  setSeats(playersOf(game).map((player) => ({ ...player, level: levels.get(player.name) })));
  fillRules(game.rules);
}

function fillRules(rules) {
  form.elements.target.value = rules.target;
  for (const box of switches) box.checked = rules[box.name];
  markPreset();
}

/** The last game of Pass the Pigs may be before the one on the table. */
async function fillLastRules() {
  const typed = () => JSON.stringify([form.elements.target.value, switches.map((x) => x.checked)]);
  const before = typed();
  const { rules } = (await ask("/api/games/last-rules")) ?? {};
  if (rules && typed() === before) fillRules(rules);
}

function fillFromPile(pile) {
  setSeats(
    pile.players.map(({ name, badge, guest, bot }) => ({
      name,
      badge,
      guest,
      level: bot ? "easy" : undefined,
    })),
  );
  form.elements.real_deck.checked = pile.real_deck;
  form.elements.third_gets_one.checked = pile.rules.third_gets_one;
}

export function openNewGame() {
  const { game, pig_pile: pile } = state;
  const onTable = game ?? pile;
  if (game) fillFromPigs(game);
  else if (pile) fillFromPile(pile);
  else setSeats([]);
  if (!game) fillLastRules();
  chooseKind(pile ? "pile" : "pigs");
  markPreset();
  byId("unfinished").hidden = !onTable || onTable.winners.length > 0;
  openDialog(dialog);
  if (!onTable) form.querySelector("[name=player]").focus();
  offerRoster();
  offerThePast(onTable?.id, (id) => begin({ type: "reopen", game: id }));
}

for (const button of openersOf(dialog)) button.onclick = openNewGame;

/** Opens the form for a host who arrives at an empty table. The first run asks for a camera. */
export function greet({ game, pig_pile, tally, evening, station }) {
  if (!isHost()) return;
  if (!hasGreeted && !game && !pig_pile && !tally && !evening) {
    if (station.camera_choice_wanted) location.replace("/camera");
    else openNewGame();
  }
  hasGreeted = true;
}
