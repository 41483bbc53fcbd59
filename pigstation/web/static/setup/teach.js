// The teaching page: a few pictures of each pose, and then the lesson.

import { chart } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { ask } from "../shared/requests.js";
import { plural } from "../shared/words.js";
import { place } from "./sight.js";
import { clearProblem, openWorkshop } from "./workshop.js";

const EACH = 3;
const HOW = {
  side_dot: "on their sides, dot up",
  side_plain: "on their sides, dot down",
  razorback: "on their backs",
  trotter: "on all four feet",
  snouter: "on snout and front feet",
  leaning_jowler: "on jowl, left ear and left foot",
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
  showOutcome("Learning…");
  const outcome = await change("learn");
  const doubted = outcome?.doubted.length
    ? ` These examples were left out, because they do not look like their pose: ${outcome.doubted.join("; ")}.`
    : "";
  showOutcome(outcome ? outcome.message + doubted : "");
}

function goTo(number) {
  taken = number;
  byId("insist").hidden = true;
  const pose = wanted();
  byId("guide").hidden = !pose;
  byId("again").hidden = Boolean(pose);
  if (!pose) return learn();
  byId("instruction").textContent = `Lay both pigs ${HOW[pose]}`;
  byId("wanted").src = `/static/poses/${pose}.png`;
  const again = taken % EACH ? " Turn them, and move them to new spots." : "";
  byId("count").textContent =
    `${chart.poses[pose]}: picture ${(taken % EACH) + 1} of ${EACH}.${again}`;
}

function offer({ id, photo, pigs }) {
  const settle = async (use) => (await change("corrections", { id, use })) && use && learn();
  return make(
    "li",
    {},
    make("img", { src: photo, alt: "The throw" }),
    make("strong", {}, pigs.map((pose) => chart.poses[pose]).join(" and ")),
    make("button", { onclick: () => settle(true) }, "Learn from it"),
    make("button", { onclick: () => settle(false) }, "No"),
  );
}

function example({ id, pose, photo }) {
  const name = chart.poses[pose];
  const onclick = () => change(`pictures/${id}`, {}, { method: "DELETE" });
  return make(
    "li",
    {},
    make("img", { src: photo, alt: "", loading: "lazy" }),
    name,
    make("button", { "aria-label": `Remove this ${name}`, onclick }, "Remove"),
  );
}

function showProgress({ taught, examples, pictures, corrections }) {
  redraw(byId("pictures"), pictures, () => pictures.map(example).reverse());
  const count = Object.values(examples).reduce((sum, each) => sum + each);
  byId("known").textContent =
    `${plural(count, "example")}. ${taught ? "It has been taught." : "Not taught yet."}`;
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
    !confirm("Make the station forget everything it was taught about your pigs?") ||
    !(await change("reset"))
  )
    return;
  byId("outcome").textContent = "";
  goTo(0);
};

goTo(0);
ask("/api/teaching").then((progress) => progress && showProgress(progress));
openWorkshop(({ setup }) => place(byId("mat"), setup.mat));
