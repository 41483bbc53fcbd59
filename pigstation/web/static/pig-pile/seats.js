// Gives out the seats, and says where a player's cards are if they are not on this device.

import { isHost, me } from "../me.js";
import { fittedNameTag, nameTag } from "../shared/badges.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { isolated, sentences } from "../shared/words.js";
import { sendToPile } from "./commands.js";
import { isTakingSeats, secretsFor, takeSeats } from "./held-seats.js";
import { seatCode } from "./seat-codes.js";

function invitation(pile, seat) {
  const { name } = pile.players[seat];
  const label = gettext("Play here as {name}", { name });
  const here = { "aria-label": label, onclick: () => takeSeats(pile, [seat]) };
  return make(
    "div",
    { className: "invitation" },
    fittedNameTag(pile.players[seat]),
    seatCode(seat),
    make("button", here, gettext("Play here")),
  );
}

function offers(pile, free) {
  if (!free.length) return [];
  const all = { className: "go", onclick: () => takeSeats(pile, free) };
  const heading = make(
    "div",
    { className: "row" },
    make("h3", {}, gettext("Scan your code to hold your cards on your phone")),
    free.length > 1 && make("button", all, gettext("Pass this device round")),
  );
  return [heading, ...free.map((seat) => invitation(pile, seat))];
}

function takenSeat({ name, badge, claimed }, player) {
  const free = {
    "aria-label": gettext("Free the seat of {name}", { name }),
    onclick: () => sendToPile({ type: "free_seat", player }),
  };
  return (
    claimed &&
    make("li", {}, nameTag({ name, badge }), make("button", free, gettext("Free this seat")))
  );
}

function whereTheCardsAre(pile) {
  if (!pile.deal || isTakingSeats || Object.keys(secretsFor(pile)).length) return "";
  if (isHost()) {
    // Cards on a player's own phone are where they should be.
    const isAwaited = pile.deal.waiting_for.some((seat) => pile.players[seat].held_by_host);
    const advice = gettext("If that device is lost, free its seat under Menu, Seats.");
    return isAwaited ? sentences(gettext("The cards are on another device."), advice) : "";
  }
  const mine = pile.players.find(({ name, claimed }) => claimed && name === me.player);
  if (!mine) return "";
  const name = isolated(mine.name);
  return sentences(
    mine.held_by_host
      ? gettext("{name}’s cards are on the device that runs the game.", { name })
      : gettext("{name}’s cards are on another phone.", { name }),
    gettext(
      "To get them here, ask the host to free the seat under Menu, Seats. " +
        "Then scan the seat’s new code.",
    ),
  );
}

byId("open-pile-seats").onclick = () => openDialog(byId("pile-seats"));

export function showSeats(pile) {
  const isFree = ({ bot, claimed }) => pile.deal && !bot && !claimed;
  const free = pile.players.flatMap((player, seat) => (isFree(player) ? seat : []));
  const mine = free.filter((seat) => !isHost() && pile.players[seat].name === me.player);
  if (mine.length) takeSeats(pile, mine, { quietly: true });
  const offered = isHost() ? free : [];
  redraw(byId("free-seats"), [pile.id, offered], () => offers(pile, offered));
  setText(byId("held-elsewhere"), whereTheCardsAre(pile));
  byId("open-pile-seats").disabled = !pile.deal;
  const taken = pile.players.map(({ name, badge, claimed }) => [name, badge, claimed]);
  redraw(byId("claimed"), taken, () => pile.players.map(takenSeat));
}
