// Asks for any throw, as for a question whose right answer the station did not offer.

import { chart, justThrow, pairPicture, throwOf } from "../shared/chart.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make, posePicture } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { send } from "../shared/station.js";

export const CONTACTS = {
  apart: gettext("Not touching"),
  touching: gettext("Touching"),
  piggyback: gettext("One on top"),
};

const dialog = byId("other-answer");
let questionId, commandFor;
/** What has been chosen so far: the `first` pose, the `second` pose and the `contact`. */
let chosen;

const chosenThrow = () => throwOf([chosen.first, chosen.second], chosen.contact);

function choose(part, value) {
  chosen[part] = value;
  for (const button of dialog.querySelectorAll("[name]")) {
    button.setAttribute("aria-pressed", chosen[button.name] === button.value);
  }
  const { label, points } = chosenThrow();
  const outcome = points ? `${label}, ${points}` : label;
  byId("give-answer").textContent = gettext("Score it: {throw}", { throw: outcome });
}

function group(legend, name, labels, pictureOf) {
  const buttons = Object.entries(labels).map(([value, label]) =>
    make("button", { name, value, onclick: () => choose(name, value) }, pictureOf(value), label),
  );
  const choices = make("div", { className: "choices" }, ...buttons);
  return make("fieldset", {}, make("legend", {}, legend), choices);
}

byId("other-choices").append(
  group(gettext("One pig"), "first", chart.poses, posePicture),
  group(gettext("The other pig"), "second", chart.poses, posePicture),
  group(gettext("Together"), "contact", CONTACTS, (contact) =>
    pairPicture({ pigs: ["trotter", "trotter"], contact }),
  ),
);

byId("give-answer").onclick = async () =>
  (await send({ ...commandFor, ...justThrow(chosenThrow()) })) && dialog.close();

/** The throw that is chosen is added to `command`, which is then sent. */
export function askForThrow({ pigs, contact }, command) {
  [questionId, commandFor] = [command.question, command];
  chosen = { first: pigs[0], second: pigs[1] };
  choose("contact", contact);
  openDialog(dialog);
}

export const openOtherAnswer = ({ id, guess }) =>
  askForThrow(guess, { type: "answer", question: id });

export function showOtherAnswer({ station }) {
  if (questionId && station.question?.id !== questionId) dialog.close();
}
