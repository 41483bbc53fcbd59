// The last step of setting up: three tosses, and a verdict.

import { byId, make, redraw, setText } from "../shared/dom.js";
import { on } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { send } from "../shared/station.js";
import { sentences } from "../shared/words.js";
import { inWords } from "./sight.js";

const WANTED = 3;
let tried = [];
let counted = null; // The camera, and how many tosses the station had seen, at the last look.

export function startTestTosses() {
  tried = [];
}

function verdict() {
  if (tried.length < WANTED) {
    const progress = { number: tried.length + 1, tosses: WANTED };
    return gettext("Toss both pigs. This is toss {number} of {tosses}.", progress);
  }
  const sure = tried.filter(({ reading }) => reading.sure).length;
  if (sure === WANTED) return gettext("Ready to play. The station was sure of all three tosses.");
  const advice = [...new Set(tried.flatMap((each) => each.advice))].join(" ");
  const lead = sure === WANTED - 1 ? gettext("Good enough to play.") : gettext("Not ready yet.");
  const remedy = advice || gettext("Try more light or a plainer mat, or teach it your pigs.");
  return sentences(lead, gettext("The station was sure of {sure} of the three.", { sure }), remedy);
}

export function showTestTosses({ camera, tosses, reading, advice }) {
  if (counted?.camera !== camera) startTestTosses();
  else if (tosses > counted.tosses && reading && tried.length < WANTED) {
    tried.push({ reading, advice });
  }
  counted = { camera, tosses };
  const lines = tried.map((each) => inWords(each.reading));
  redraw(byId("tried"), lines, () => lines.map((line) => make("li", {}, line)));
  setText(byId("verdict"), verdict());
  byId("finished").hidden = tried.length < WANTED;
}

byId("try-again").onclick = startTestTosses;
byId("roll").onclick = () => send({ type: "test_toss" });
on("state", ({ station }) => (byId("roll").hidden = !station.virtual));
