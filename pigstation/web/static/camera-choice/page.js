// Asks how people want to play, gets that camera going, and ends with one test toss.

import "../menu/language.js";
import { phoneCode } from "../pairing/phone-code.js";
import { inWords, place, watchSight } from "../setup/sight.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { on } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { liveView } from "../shared/live.js";
import { redrawAll, send } from "../shared/station.js";
import { connect } from "../shared/stream.js";
import { sentences } from "../shared/words.js";

const showLive = liveView(byId("live"), "whole=1");
const showPhoneCode = phoneCode(byId("phone-code"), gettext("Scan this with the phone."));
let chosen = null;
let wantsAnotherPhone = false;
let tossesBefore = null;
/** The reading of the latest test toss. */
let tested = null;

function use(camera) {
  byId("problem").textContent = "";
  return send({ type: "camera", camera });
}

function show(choice) {
  [chosen, wantsAnotherPhone, tossesBefore, tested] = [choice, false, null, null];
  redrawAll();
}

for (const button of document.querySelectorAll("[data-camera]")) {
  button.onclick = async () => (await use(button.dataset.camera)) && location.assign("/");
}
byId("other-phone").onclick = async () => (await use("phone")) && show("phone");
byId("webcam").onclick = async () => (await use("usb")) && show("webcam");
byId("use-stream").onclick = async () => (await use("stream")) && show("stream");
byId("forget-stream").onclick = async () =>
  (await send({ type: "forget_stream" })) && byId("stream").reset();
byId("stream").onsubmit = async (event) => {
  event.preventDefault();
  const address = byId("address").value.trim();
  if (await use(address.includes("://") ? address : `http://${address}`)) show("stream");
};
byId("back").onclick = () => show(null);
byId("replace-phone").onclick = () => {
  wantsAnotherPhone = true;
  redrawAll();
};

function webcamButtons({ cameras, camera_name }) {
  const webcams = cameras.filter(({ name }) => name.startsWith("usb"));
  if (chosen !== "webcam" || webcams.length < 2) return [];
  return webcams.map(({ name, label }) =>
    make("button", { "aria-pressed": name === camera_name, onclick: () => use(name) }, label),
  );
}

/** During a game a toss would score, so none is asked for. */
function showTest(isPlaying) {
  const isDone = isPlaying || tested?.sure;
  const again =
    tested &&
    sentences(inWords(tested), isDone ? gettext("Ready to play.") : gettext("Toss them again."));
  const first = gettext("Toss both pigs once, as a test. They must land inside the yellow frame.");
  setText(
    byId("status"),
    isPlaying ? gettext("The camera is watching the game.") : (again ?? first),
  );
  setText(byId("play"), isDone || tested ? gettext("Play") : gettext("Skip the test"));
  byId("advice").hidden = Boolean(isDone);
  byId("play").classList.toggle("go", Boolean(isDone));
}

function showChoices({ cameras }) {
  const offered = (wanted) => cameras.find(({ name }) => name === wanted);
  for (const button of document.querySelectorAll("[data-camera]")) {
    button.hidden = !offered(button.dataset.camera);
  }
  byId("saved-stream").hidden = !offered("stream");
  setText(byId("use-stream"), offered("stream")?.label ?? "");
}

on("state", ({ game, pig_pile, station }) => {
  const [works, isPhone] = [station.camera === "ready", chosen === "phone"];
  byId("leave").hidden = station.camera_choice_wanted && !game && !pig_pile;
  byId("choices").hidden = chosen !== null;
  byId("chosen").hidden = chosen === null;
  byId("working").hidden = !works;
  byId("phone-stands").hidden = !isPhone;
  byId("replace-phone").hidden = !isPhone || wantsAnotherPhone;
  showChoices(station);
  showPhoneCode(isPhone && (!works || wantsAnotherPhone));
  const waiting = isPhone ? gettext("Waiting for the phone…") : station.camera_fault;
  if (works) showTest(Boolean(game) && !game.winners.length);
  else setText(byId("status"), waiting ?? gettext("Starting the camera…"));
  const facts = [chosen, station.cameras, station.camera_name];
  redraw(byId("webcams"), facts, () => webcamButtons(station));
  showLive(works && chosen !== null);
});
on("online", (online) => (byId("offline").hidden = online));
on("problem", (message) => (byId("problem").textContent = message));
watchSight(({ setup, tosses, reading }) => {
  place(byId("mat"), setup.mat);
  const isNewToss = tossesBefore !== null && tosses > tossesBefore && reading;
  tossesBefore = tosses;
  if (!isNewToss) return;
  tested = reading;
  redrawAll();
});
connect();
