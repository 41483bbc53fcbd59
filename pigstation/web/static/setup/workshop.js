// What the set-up and teaching pages share: the live view, the advice, and keeping play on hold.

import { showProblem } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { on } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { liveView } from "../shared/live.js";
import { stopScoringWhileOpen } from "../shared/no-scoring.js";
import { connect } from "../shared/stream.js";
import { watchSight } from "./sight.js";

export const clearProblem = () => (byId("problem").textContent = "");

/** `whenSeen` is as for `watchSight`. */
export function openWorkshop(whenSeen) {
  const showLive = liveView(byId("live"), "whole=1");
  on("online", (online) => (byId("offline").hidden = online));
  on("problem", (message) => showProblem(message, byId("problem")));
  on("state", ({ station }) => {
    showLive(station.camera === "ready");
    const none =
      station.camera === "none" &&
      gettext("No camera is in use. Choose one under Menu, Camera on the game page.");
    byId("fault").textContent = none || station.camera_fault;
    byId("fault").hidden = !byId("fault").textContent;
  });

  stopScoringWhileOpen();
  watchSight(whenSeen);
  connect();
}
