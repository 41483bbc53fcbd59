// The buttons that run a turn.

import { mayMove } from "../me.js";
import { byId, setText } from "../shared/dom.js";
import { send, sendIfCurrent, state } from "../shared/station.js";
import { photoBeingRead } from "./snapshot.js";

const [roll, hold] = [byId("roll"), byId("hold")];

roll.onclick = () => send({ type: "roll" });
hold.onclick = async () => {
  const { turn } = state.game;
  if (photoBeingRead) await photoBeingRead;
  send({ type: "hold", turn });
};
for (const type of ["undo", "redo", "rematch"]) byId(type).onclick = () => sendIfCurrent({ type });

export const hasNoCamera = ({ camera }) => ["none", "failed"].includes(camera);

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
  setText(byId("advice"), `Best play: ${advice}`);
}
