// The answers to the station's question about a throw, as pictures.

import { isHost } from "../me.js";
import { icon } from "../shared/badges.js";
import { chart, justThrow, pairPicture } from "../shared/chart.js";
import { byId, make, posePicture, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { send } from "../shared/station.js";
import { pointsInWords } from "../shared/words.js";
import { CONTACTS, openOtherAnswer } from "./other-answer.js";

function pictureAnswer(question, choice, properties) {
  const isAboutContact = question.guess.contact !== question.runner_up.contact;
  const worth = choice.points ? pointsInWords(choice.points) : "";
  const outcome = choice.points ? `${choice.label}, ${choice.points}` : choice.label;
  const onclick = () => send({ type: "answer", question: question.id, ...justThrow(choice) });
  return make(
    "button",
    { className: "answer", onclick, ...properties },
    pairPicture(choice),
    make("b", {}, isAboutContact ? CONTACTS[choice.contact] : choice.label),
    make("small", {}, isAboutContact ? outcome : worth),
  );
}

/** One pig is plain to see, so one tap names the other. */
function otherPig(question) {
  const poses = Object.entries(chart.poses).map(([pose, label]) => {
    const pigs = [question.seen_pose, pose];
    const onclick = () => send({ type: "answer", question: question.id, pigs });
    return make("button", { onclick }, posePicture(pose), label);
  });
  return [make("div", { className: "poses" }, ...poses)];
}

function guesses(question) {
  if (!question.has_guess) return [];
  const first = pictureAnswer(question, question.guess, { "aria-keyshortcuts": "Y" });
  return [first, pictureAnswer(question, question.runner_up)];
}

function answers(question) {
  const noThrow = () => send({ type: "no_throw", question: question.id });
  const words =
    question.seen_pose || !question.has_guess ? gettext("Throw again") : gettext("No throw");
  return [
    ...(question.seen_pose ? otherPig : guesses)(question),
    make("button", { onclick: () => openOtherAnswer(question) }, gettext("Something else")),
    make("button", { "aria-keyshortcuts": "N", onclick: noThrow }, icon("cross"), words),
  ];
}

/** An optional question is only a mark on its throw, but its keys still work. */
export function showAnswers({ station }) {
  const question = isHost() && station.question;
  byId("scene").toggleAttribute("data-poses", Boolean(question?.seen_pose));
  byId("answers").hidden = !question?.grave;
  redraw(byId("answers"), question, () => (question ? answers(question) : []));
}
