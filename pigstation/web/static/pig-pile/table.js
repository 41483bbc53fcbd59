// Pig Pile as the whole table sees it.

import { gettext, ngettext } from "../shared/language.js";
import { card, cardBack } from "./cards.js";
import { badgeOf, fittedNameTag } from "../shared/badges.js";
import { byId, make, posePicture, redraw, setText } from "../shared/dom.js";
import { isolated } from "../shared/words.js";

const SHOWN_CARDS = 4;
const SHOWN_MOVES = 4;
const [ONWARD, REVERSED] = [gettext("play goes"), gettext("reversed")];

function headline({ deal, winners, players, current }) {
  const nameOf = (seat) => isolated(players[seat].name);
  if (winners.length > 1) return gettext("{names} share the win!", { names: winners.map(nameOf) });
  if (winners.length) return gettext("{name} wins!", { name: nameOf(winners[0]) });
  if (deal?.laying) return gettext("Lay three cards face up");
  const name = nameOf(current);
  return deal ? gettext("{name}’s turn", { name }) : gettext("{name} plays first", { name });
}

function playersInHeadline({ deal, players, winners, current }) {
  if (winners.length) return winners.map((seat) => players[seat]);
  return deal?.laying ? [] : [players[current]];
}

function tableCards({ face_up, in_slop, in_hand }) {
  const places = [0, 1, 2]
    .filter((at) => at < in_slop)
    .map((at) => (at < face_up.length ? card(face_up[at]) : cardBack(gettext("A slop card"))));
  return make(
    "div",
    { className: "cards" },
    ...places,
    in_hand > 0 &&
      make("span", { className: "in-hand" }, make("b", {}, in_hand), gettext("in hand")),
  );
}

function noteFor({ deal, players, winners }, seat) {
  if (winners.includes(seat)) return gettext("Winner");
  if (deal?.out.includes(seat))
    return deal.out[0] === seat ? gettext("Out first") : gettext("Out second");
  if (deal?.waiting_for.includes(seat))
    return deal.laying ? gettext("Choosing…") : gettext("▶ To play");
  return players[seat].bot ? gettext("The computer") : "";
}

function player(pile, each, seat) {
  const pigs = ngettext("{count} pig", "{count} pigs", each.tokens);
  const isUp = Boolean(pile.deal?.waiting_for.includes(seat));
  return make(
    "li",
    {
      className: pile.winners.includes(seat) ? "winner" : "",
      "aria-current": isUp,
      "data-badge": each.badge,
    },
    fittedNameTag(each),
    make("small", { className: "fitted" }, make("span", {}, noteFor(pile, seat))),
    make(
      "span",
      { className: "tokens", role: "img", "aria-label": pigs },
      posePicture("trotter"),
      `×\u00a0${each.tokens}`,
    ),
    pile.deal && tableCards(each),
  );
}

function heaps({ pile, value, in_deck }) {
  const figure = (caption, ...cards) =>
    make(
      "figure",
      {},
      make("div", { className: "cards" }, ...cards),
      make("figcaption", {}, caption),
    );
  const nothing = () => make("span", { className: "card none" });
  const size = pile.length;
  const caption = value
    ? gettext("Pile of {size}: play {value} or higher", { size, value })
    : gettext("Pile of {size}: play anything", { size });
  const deck = ngettext("{count} card", "{count} cards", in_deck);
  return [
    figure(gettext("Deck"), in_deck ? cardBack(deck, in_deck) : nothing()),
    figure(
      size ? caption : gettext("No pile: play anything"),
      ...(pile.length ? pile.slice(-SHOWN_CARDS).map(card) : [nothing()]),
    ),
  ];
}

export function showTable(pile, notice) {
  const { deal, hands, hands_played } = pile;
  const order = deal && (deal.clockwise ? `${ONWARD}\u00a0→` : `${REVERSED}\u00a0←`);
  const hand = gettext("Hand {number} of {hands}", { number: hands_played + 1, hands });
  byId("pile-about").textContent = pile.winners.length
    ? gettext("Pig Pile")
    : [hand, order].filter(Boolean).join(" · ");
  const [words, named] = [headline(pile), playersInHeadline(pile)];
  const badges = named.map(({ badge }) => ({ badge }));
  redraw(byId("pile-headline"), [words, badges], () => [...badges.map(badgeOf), words]);
  byId("last-hand").textContent = deal?.laying ? pile.last_hand : "";
  setText(byId("pile-notice"), notice?.message ?? "");
  byId("pile-players").style.setProperty("--players", pile.players.length);
  redraw(byId("pile-players"), [pile.players, deal, pile.winners], () =>
    pile.players.map((each, seat) => player(pile, each, seat)),
  );
  redraw(byId("heaps"), deal, () => (deal ? heaps(deal) : []));
  redraw(byId("recent"), pile.recent, () =>
    pile.recent.slice(-SHOWN_MOVES).map((words) => make("li", {}, words)),
  );
}
