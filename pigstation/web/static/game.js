// The game page: joins its parts to the station.

import { showAppliance } from "./appliance.js";
import { showCall } from "./call.js";
import { showCamera } from "./camera.js";
import "./devices.js";
import { byId } from "./dom.js";
import { isHost, mayMove } from "./me.js";
import { openNewGame } from "./new-game.js";
import { showPad } from "./pad.js";
import { followLink, showRole } from "./pair.js";
import { showScores } from "./scores.js";
import { openSheet, showSheet } from "./sheet.js";
import { showStage } from "./stage.js";
import { connect, on, send, sendIfCurrent, state } from "./station.js";
import { showWarnings } from "./warnings.js";

function showControls({ game, station }) {
  const over = Boolean(game?.winners.length);
  for (const name of ["roll", "hold", "undo", "redo"]) byId(name).disabled = !station.legal[name] || !mayMove();
  byId("roll").hidden = over || station.camera === "none";
  byId("roll").classList.toggle("lit", station.rolling);
  byId("hold").hidden = over;
  byId("rematch").hidden = !over;
  byId("pause").disabled = !game || over;
  byId("pause").textContent = station.paused ? "Resume" : "Pause";
  byId("open-sheet").disabled = !game;
  byId("notice").textContent = station.notice?.message ?? "";
}

let greeted = false;

function greet({ game }) {
  if (!isHost()) return;
  if (!greeted && !game) openNewGame();
  greeted = true;
}

for (const show of [showControls, showScores, showStage, showPad, showCall, showSheet, showCamera, showWarnings, showAppliance, showRole, greet]) {
  on("state", show);
}
on("online", (online) => (byId("offline").hidden = online));
on("problem", (message) => {
  const place = [...document.querySelectorAll("dialog[open] .problem")].pop() ?? byId("notice");
  place.textContent = message;
});

byId("roll").onclick = () => send({ type: "roll" });
byId("hold").onclick = () => send({ type: "hold", turn: state.game.turn });
for (const type of ["undo", "redo", "rematch"]) byId(type).onclick = () => sendIfCurrent({ type });
byId("pause").onclick = () => send({ type: state.station.paused ? "resume" : "pause" });
byId("open-sheet").onclick = openSheet;
byId("open-new-game").onclick = byId("start-anew").onclick = openNewGame;

connect();
followLink();
