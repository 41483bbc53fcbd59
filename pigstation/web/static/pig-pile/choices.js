// A player's own cards as buttons, and the move that the chosen ones make.

import { make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { card, cardBack, cardName } from "./cards.js";

const cardsOf = (move) => move.cards ?? ("card" in move ? [move.card] : []);

function isWithin(cards, others) {
  const left = [...others];
  return cards.every((value) => left.includes(value) && left.splice(left.indexOf(value), 1));
}

function slopChoices(count, legal, act) {
  if (!count) return { prompt: gettext("You are out!"), cards: [] };
  const flip = (_, at) =>
    make(
      "button",
      { disabled: !legal.length, onclick: () => act(legal[at]) },
      cardBack(gettext("Flip slop card {number}", { number: at + 1 })),
    );
  const prompt = legal.length
    ? gettext("Flip one of your slop cards")
    : gettext("Only your slop is left");
  return { prompt, cards: Array.from({ length: count }, flip) };
}

function wordsFor(type, picked, isFromHand) {
  if (type === "lay") {
    return [gettext("Choose three cards to lay face up. You play them later"), gettext("Lay them")];
  }
  if (type === "play") {
    const prompt = isFromHand
      ? gettext("Choose what to play")
      : gettext("Choose what to play from your face-up cards");
    return [prompt, gettext("Play {cards}", { cards: picked.map(cardName).join(" + ") })];
  }
  if (type === "take") {
    const prompt = isFromHand
      ? gettext("You have no card to play")
      : gettext("You have no card to play. Choose a face-up card to take with the pile");
    return [prompt, gettext("Take the pile")];
  }
  return [gettext("Wait for your turn")];
}

/**
 * Returns the `prompt`, the `cards`, and any `button` that makes the move. `chosen` lists places in
 * the row of cards, `choose` is given the next such list, and `act` is given a move.
 */
export function choices({ hand, legal, players, seat }, chosen, choose, act) {
  const { face_up, in_slop } = players[seat];
  const values = hand.length ? hand : face_up;
  if (!values.length) return slopChoices(in_slop, legal, act);
  const picked = chosen.map((at) => values[at]);
  const allows = (some) => legal.some((move) => isWithin(some, cardsOf(move)));

  function tap(at) {
    if (chosen.includes(at)) choose(chosen.filter((each) => each !== at));
    else choose(allows([...picked, values[at]]) ? [...chosen, at] : [at]);
  }

  const cards = values.map((value, at) => {
    const state = { disabled: !allows([value]), "aria-pressed": chosen.includes(at) };
    return make("button", { id: `card-${at}`, onclick: () => tap(at), ...state }, card(value));
  });
  const move = legal
    .filter((each) => cardsOf(each).length === picked.length)
    .find((each) => isWithin(picked, cardsOf(each)));
  const [prompt, label] = wordsFor(legal[0]?.type, picked, hand.length > 0);
  const go = { id: "make-move", className: "go wide", disabled: !move, onclick: () => act(move) };
  return { prompt, cards, button: label && make("button", go, label) };
}
