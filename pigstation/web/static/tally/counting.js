// Adds to the tally that is on the table: its questions, its latest throws, and throws by hand.

import { askForThrow, showOtherAnswer } from "../game/other-answer.js";
import { showPad } from "../game/pad.js";
import { showAnswers } from "../game/question.js";
import { showSnapshot } from "../game/snapshot.js";
import { isHost } from "../me.js";
import { pairPicture } from "../shared/chart.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import "../shared/keys.js";
import { gettext, ngettext } from "../shared/language.js";
import { hasNoCamera, send, sendIfCurrent } from "../shared/station.js";
import { sentences } from "../shared/words.js";

let corrected = null;

byId("roll").onclick = () => send({ type: "roll" });
byId("undo").onclick = () => sendIfCurrent({ type: "undo" });
byId("count-it").onclick = () => send({ type: "read" });
byId("carry-on").onclick = () => send({ type: "resume" });
byId("strike").onclick = async () =>
  (await send({ type: "strike", move: corrected })) && byId("other-answer").close();
byId("other-answer").addEventListener("close", () => (byId("strike").hidden = true));
byId("strike").hidden = true;

function correct(move) {
  corrected = move.id;
  byId("strike").hidden = false;
  askForThrow(move, { type: "correct", move: move.id });
}

function tile(move) {
  const label = gettext("Change {move}", { move: move.label });
  const face = isHost()
    ? make("button", { "aria-label": label, onclick: () => correct(move) }, pairPicture(move))
    : make("span", { role: "img", "aria-label": move.label }, pairPicture(move));
  return make("li", {}, face);
}

function showQuestion(state) {
  const { question, queued } = state.station;
  showAnswers(state);
  byId("scene").hidden = byId("answers").hidden = !question;
  byId("photo").hidden = !question?.photo;
  if (question?.photo && isHost()) byId("photo").src = question.photo;
  const waiting = ngettext(
    "{count} move waiting for the answer.",
    "{count} moves waiting for the answer.",
    queued.length,
  );
  setText(byId("reason"), sentences(question?.reason, queued.length && waiting));
}

export function showCounting(state, isShown) {
  const { tally, station } = state;
  const paused = station.paused && gettext("Paused");
  const trouble = station.notice?.message ?? station.camera_fault ?? station.camera_advice?.message;
  byId("counting").hidden = !isShown;
  setText(byId("fault"), isShown ? paused || (trouble ?? "") : "");
  byId("fault").hidden = !byId("fault").textContent;
  if (!isShown) return;
  for (const show of [showQuestion, showPad, showSnapshot, showOtherAnswer]) show(state);
  const hint = make("li", { className: "muted" }, gettext("Toss the pigs!"));
  redraw(byId("latest"), [tally.latest, isHost()], () =>
    tally.throws ? tally.latest.map(tile) : [hint],
  );
  byId("roll").hidden = hasNoCamera(station) || !(station.virtual || station.require_roll);
  for (const name of ["roll", "undo"]) byId(name).disabled = !station.legal[name];
  byId("count-it").hidden = !station.uncounted;
  byId("carry-on").hidden = !station.paused;
}
