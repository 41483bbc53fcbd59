// The teaching page: a few pictures of each pose, and then the lesson.

import { chart } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext, listed, ngettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { sentences } from "../shared/words.js";
import { place } from "./sight.js";
import { clearProblem, openWorkshop } from "./workshop.js";

const EACH = 3;
const HOW = {
  side_dot: gettext("Lay both pigs on their sides, dot up"),
  side_plain: gettext("Lay both pigs on their sides, dot down"),
  razorback: gettext("Lay both pigs on their backs"),
  trotter: gettext("Lay both pigs on all four feet"),
  snouter: gettext("Lay both pigs on snout and front feet"),
  leaning_jowler: gettext("Lay both pigs on jowl, left ear and left foot"),
};
const poses = Object.keys(chart.poses);
let taken = 0;

const wanted = () => poses[Math.floor(taken / EACH)];

async function change(path, body = {}, options = {}) {
  clearProblem();
  byId("insist").hidden = true;
  const progress = await ask(`/api/teaching/${path}`, body, options);
  if (progress) showProgress(progress);
  return progress;
}

function showOutcome(words) {
  byId("outcome").textContent = words;
  if (words) byId("outcome").scrollIntoView({ block: "nearest" });
}

async function take(insist) {
  const onRefusal = ({ error }) => (byId("insist").hidden = error !== "wrong_pose");
  if (await change("examples", { pose: wanted(), insist }, { onRefusal })) goTo(taken + 1);
}

async function learn() {
  showOutcome(gettext("Learning…"));
  const outcome = await change("learn");
  const doubted =
    outcome?.doubted.length &&
    gettext("These examples were left out, because they do not look like their pose: {examples}.", {
      examples: outcome.doubted.join("; "),
    });
  showOutcome(sentences(outcome?.message, doubted));
}

function goTo(number) {
  taken = number;
  byId("insist").hidden = true;
  const pose = wanted();
  byId("guide").hidden = !pose;
  byId("again").hidden = Boolean(pose);
  if (!pose) return learn();
  byId("instruction").textContent = HOW[pose];
  byId("wanted").src = `/static/poses/${pose}.png`;
  const progress = { pose: chart.poses[pose], number: (taken % EACH) + 1, pictures: EACH };
  byId("count").textContent = sentences(
    gettext("{pose}: picture {number} of {pictures}.", progress),
    taken % EACH && gettext("Turn them, and move them to new spots."),
  );
}

function offer({ id, photo, pigs }) {
  const settle = async (use) => (await change("corrections", { id, use })) && use && learn();
  return make(
    "li",
    {},
    make("img", { src: photo, alt: gettext("The throw") }),
    make("strong", {}, listed(pigs.map((pose) => chart.poses[pose]))),
    make("button", { onclick: () => settle(true) }, gettext("Learn from it")),
    make("button", { onclick: () => settle(false) }, gettext("No")),
  );
}

function example({ id, pose, photo }) {
  const name = chart.poses[pose];
  const label = gettext("Remove this {pose}", { pose: name });
  const onclick = () => change(`pictures/${id}`, {}, { method: "DELETE" });
  return make(
    "li",
    {},
    make("img", { src: photo, alt: "", loading: "lazy" }),
    name,
    make("button", { "aria-label": label, onclick }, gettext("Remove")),
  );
}

function showProgress({ taught, examples, pictures, corrections }) {
  redraw(byId("pictures"), pictures, () => pictures.map(example).reverse());
  const count = Object.values(examples).reduce((sum, each) => sum + each);
  byId("known").textContent = sentences(
    ngettext("{count} example.", "{count} examples.", count),
    taught ? gettext("It has been taught.") : gettext("Not taught yet."),
  );
  byId("learn").disabled = byId("reset").disabled = byId("export").hidden = !count;
  byId("offers").hidden = !corrections.length;
  redraw(byId("corrections"), corrections, () => corrections.map(offer));
}

byId("take").onclick = () => take(false);
byId("insist").onclick = () => take(true);
byId("skip").onclick = () => goTo(taken - (taken % EACH) + EACH);
byId("again").onclick = () => {
  clearProblem();
  showOutcome("");
  goTo(0);
};
byId("learn").onclick = learn;
byId("reset").onclick = async () => {
  if (
    !confirm(gettext("Make the station forget everything it was taught about your pigs?")) ||
    !(await change("reset"))
  )
    return;
  byId("outcome").textContent = "";
  goTo(0);
};

goTo(0);
ask("/api/teaching").then((progress) => progress && showProgress(progress));
openWorkshop(({ setup }) => place(byId("mat"), setup.mat));
