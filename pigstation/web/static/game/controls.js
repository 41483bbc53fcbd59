// The buttons that run a turn.

import { mayMove } from "../me.js";
import { byId, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { hasNoCamera, send, sendIfCurrent, state } from "../shared/station.js";
import { percent } from "../shared/words.js";
import { photoBeingRead } from "./snapshot.js";

const [roll, hold] = [byId("roll"), byId("hold")];

roll.onclick = () => send({ type: "roll" });
hold.onclick = async () => {
  const { turn } = state.game;
  if (photoBeingRead) await photoBeingRead;
  send({ type: "hold", turn });
};
for (const type of ["undo", "redo", "rematch"]) byId(type).onclick = () => sendIfCurrent({ type });

export function showControls({ game, odds, station }) {
  const { legal } = station;
  byId("big-buttons").hidden = !game || game.winners.length > 0;
  for (const name of ["roll", "hold", "undo", "redo"]) {
    byId(name).disabled = !legal[name] || !mayMove();
  }
  roll.hidden = hasNoCamera(station) || !(station.virtual || station.require_roll);
  roll.classList.toggle("lit", station.rolling);

  const advice = station.show_advice && legal.hold && !station.question && odds?.advice;
  byId("advice").hidden = !advice;
  if (advice) setText(byId("advice"), adviceInWords(odds));
}

function adviceInWords({ advice, if_roll, if_hold }) {
  const best = advice === "hold" ? gettext("Best play: hold") : gettext("Best play: roll");
  if (if_roll === null) return best;
  const chances = { roll: percent(if_roll, 1), hold: percent(if_hold, 1) };
  return `${best} · ${gettext("{roll} to win if you roll, {hold} if you hold", chances)}`;
}
