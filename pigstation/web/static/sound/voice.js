// Calls out each move. The station's state says which one device speaks.

import { isHost } from "../me.js";
import { byId, setText } from "../shared/dom.js";
import { gettext, locale } from "../shared/language.js";
import { kept } from "../shared/memory.js";
import { newId } from "../shared/requests.js";
import { send, state } from "../shared/station.js";
import {
  isAudioBlocked,
  onAudioChange,
  playSound,
  setPlaysWhenSilenced,
  wakeAudio,
} from "./effects.js";
import { chooseVoice } from "./voices.js";

const NOBODY = "nobody";
// Translators: Name your own language here, in place of English.
const NO_VOICE = gettext(
  "This device has no English voice installed, so it only plays sound effects.",
);
const NO_SOUND = gettext(
  "No sound? Turn the volume up, and check that the device is not in silent mode.",
);

const thisDevice = kept("device", newId()).get();
const speech = window.speechSynthesis;
const toldOfNoVoice = kept("told-of-no-voice", false);
let needsTap = true; // Safari only speaks once it has been asked to during a tap.
let wasRefused = false;
let timer;

const speaksHere = () => isHost() && state?.station.speaker === thisDevice;
const bestVoice = () => chooseVoice(speech?.getVoices() ?? [], locale);

function showIfBlocked() {
  byId("sound-blocked").hidden = !speaksHere() || !(isAudioBlocked() || wasRefused);
}

function noteRefusal({ error }) {
  if (error !== "not-allowed") return;
  needsTap = wasRefused = true;
  showIfBlocked();
}

function say(words) {
  const voice = bestVoice();
  if (!voice) return;
  const settings = { voice, lang: voice.lang, onerror: noteRefusal };
  speech.speak(Object.assign(new SpeechSynthesisUtterance(words), settings));
}

function hush() {
  clearTimeout(timer);
  if (speech?.speaking || speech?.pending) speech.cancel();
}

function wake() {
  if (!isHost()) return;
  wakeAudio();
  if (needsTap && bestVoice()) {
    needsTap = wasRefused = false;
    speech.resume();
    say("");
  }
  showIfBlocked();
}

speech?.getVoices(); // The first call only starts them loading.
onAudioChange(showIfBlocked);
// iOS sends no click for a tap on plain text, but it does send touchend.
for (const type of ["click", "touchend", "keydown"]) document.addEventListener(type, wake, true);
document.addEventListener("visibilitychange", () => (needsTap = true));

byId("no-voice").prepend(NO_VOICE, " ");
byId("no-voice-read").onclick = () => (byId("no-voice").hidden = true);
byId("sound").onclick = () =>
  send({ type: "options", speaker: speaksHere() ? NOBODY : thisDevice });

/** The device that starts a game is the one at the table. */
export async function takeTheVoice() {
  if ([NOBODY, thisDevice].includes(state.station.speaker)) return;
  await send({ type: "options", speaker: thisDevice });
}

export function callOut({ sound, words }) {
  byId("called-out").replaceChildren(words);
  if (!speaksHere() || document.hidden) return;
  hush();
  timer = setTimeout(() => say(words), 1000 * playSound(sound));
  // A voice that is found makes its absence news again, as after a change of language.
  const hasVoice = Boolean(bestVoice());
  if (hasVoice || !toldOfNoVoice.get()) byId("no-voice").hidden = hasVoice;
  toldOfNoVoice.set(!hasVoice);
}

export function showVoice({ station }) {
  const isSilent = ["", NOBODY].includes(station.speaker);
  setText(
    byId("sound"),
    speaksHere() ? gettext("Mute") : isSilent ? gettext("Sound on") : gettext("Sound here"),
  );
  setText(byId("sound-help"), speaksHere() ? (bestVoice() ? NO_SOUND : NO_VOICE) : "");
  setPlaysWhenSilenced(speaksHere());
  showIfBlocked();
  if (!speaksHere()) hush();
}
