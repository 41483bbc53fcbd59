// The form that plans a new evening.

import { faceButton, fetchRoster } from "../new-game/roster.js";
import { byId } from "../shared/dom.js";
import { ask, newId } from "../shared/requests.js";

const form = byId("plan");
const { title, people, format, rounds, table_size, target, family } = form.elements;
let roster = null;

/** A list that is pasted in may have its names on lines, in cells, or on one line with commas. */
function names() {
  const text = people.value.trim();
  const parts = text.split(/[\r\n]/.test(text) ? /[\r\n]+/ : /[,;\t]/);
  return parts
    .map((name) =>
      name
        .replace(/\s+/g, " ")
        .replace(/[,;] ?$/, "")
        .trim(),
    )
    .filter(Boolean);
}

function refresh() {
  byId("league-only").hidden = rounds.disabled = format.value !== "league";
  (roster ?? []).forEach(({ name }, at) =>
    byId("roster").children[at].setAttribute("aria-pressed", names().includes(name)),
  );
}

function toggle(name) {
  const others = names().filter((each) => each !== name);
  people.value = (names().includes(name) ? others : [...others, name]).join("\n") + "\n";
  refresh();
}

form.oninput = refresh;
form.onsubmit = async (event) => {
  event.preventDefault();
  const gentle = { oinker_costs_turn: family.checked, piggy_back_is_oinker: family.checked };
  const evening = await ask("/api/evenings", {
    id: newId(),
    name: title.value,
    players: names(),
    format: format.value,
    rounds: rounds.disabled ? 1 : rounds.valueAsNumber,
    table_size: table_size.valueAsNumber,
    rules: { target: target.valueAsNumber, ...gentle },
  });
  if (evening) location.replace("/evening");
};

export async function offerFaces() {
  if (roster) return;
  roster = [];
  roster = (await fetchRoster()).filter(({ hidden }) => !hidden);
  const faces = roster.map((player) => faceButton(player, { onclick: () => toggle(player.name) }));
  byId("roster").replaceChildren(...faces);
  refresh();
}
