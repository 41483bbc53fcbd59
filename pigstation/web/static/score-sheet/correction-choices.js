// The corrections that can be offered for a move.
//
// An offer is a list of groups, each a title and its choices. A choice has a `command`, or a
// `next` function that gives a further offer.

import { playersOf } from "../shared/badges.js";
import { chart, heaps, justThrow, throwOf } from "../shared/chart.js";
import { gettext } from "../shared/language.js";

const poses = Object.keys(chart.poses);

function poseChoice(pose, pigs, commandFor) {
  const landed = throwOf(pigs);
  return { label: chart.poses[pose], pose, makes: landed.label, command: commandFor(landed) };
}

const pairChoice = (pair, commandFor) => ({ label: pair.label, pair, command: commandFor(pair) });

/** Asks for two pigs, one after the other. */
function bothPigs(commandFor) {
  const second = (first) => [
    [
      gettext("{pose}, and the other pig?", { pose: chart.poses[first] }),
      poses.map((pose) => poseChoice(pose, [first, pose], commandFor)),
    ],
  ];
  const first = poses.map((pose) => ({ label: chart.poses[pose], pose, next: () => second(pose) }));
  return [
    [gettext("How did one pig land?"), first],
    [gettext("Or"), heaps.map((heap) => pairChoice(heap, commandFor))],
  ];
}

function howTheyLanded(move, commandFor) {
  const instead = (which) =>
    poses.map((pose) => {
      const pigs = move.pigs.map((was, at) => (at === which ? pose : was));
      const isChosen = move.contact === "apart" && pose === move.pigs[which];
      return { ...poseChoice(pose, pigs, commandFor), isChosen };
    });
  const pigs = move.pigs.map((pose, which) => ({
    label: gettext("Not {pose}…", { pose: chart.poses[pose] }),
    pose,
    next: () => [[gettext("How did that pig land?"), instead(which)]],
  }));
  const contacts = ["apart", ...heaps.map(({ contact }) => contact)];
  const others = contacts.filter((contact) => contact !== move.contact);
  return [
    ...pigs,
    { label: gettext("Both are wrong…"), next: () => bothPigs(commandFor) },
    ...others.map((contact) => pairChoice(throwOf(move.pigs, contact), commandFor)),
  ];
}

function whoThrewIt(move, game) {
  const isComputer = ({ name }) => Object.keys(game.bots).includes(name);
  if (move.source === "bot") return [];
  return playersOf(game).flatMap((player, seat) => {
    const command = { type: "thrown_by", move: move.id, player: seat };
    return isComputer(player) ? [] : { player, command, isChosen: seat === move.player };
  });
}

const STRIKES = {
  throw: gettext("It was not a throw"),
  hold: gettext("Nobody held here"),
  hog_call: gettext("Nobody called"),
  set_total: gettext("Take it back"),
};

/**
 * `playOn` keeps a player throwing if their bust becomes a score, and `passOn` gives the later
 * throws to the next player if a score becomes a bust. `question` is any that is about this throw.
 */
export function correctionsOf(move, game, question, { playOn, passOn }) {
  const correct = (landed) =>
    question
      ? { type: "answer", question: question.id, ...justThrow(landed) }
      : { type: "correct", move: move.id, play_on: playOn, pass_on: passOn, ...justThrow(landed) };
  const missed = (landed) => ({ type: "add_throw", before: move.id, ...justThrow(landed) });
  const strike = question
    ? { type: "no_throw", question: question.id }
    : { type: "strike", move: move.id };
  const rest = [
    { label: STRIKES[move.action] ?? "", command: strike },
    { label: gettext("A throw before this was missed…"), next: () => bothPigs(missed) },
  ];
  if (!move.pigs) return [[gettext("What happened?"), rest]];
  const guesses = question ? [question.guess, question.runner_up] : [];
  return [
    [question?.reason, guesses.map((each) => pairChoice(each, correct))],
    [gettext("Who threw it?"), whoThrewIt(move, game)],
    [gettext("How did they land?"), howTheyLanded(move, correct)],
    [gettext("Or"), rest],
  ].filter(([, choices]) => choices.length);
}
