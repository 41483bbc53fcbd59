// The cards of a seat that this device has. On a shared device they stay behind a cover.

import { isHost, isTelevision } from "../me.js";
import { badgeOf, colourAs } from "../shared/badges.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext, withElements } from "../shared/language.js";
import { request } from "../shared/requests.js";
import { redrawAll, state } from "../shared/station.js";
import { choices } from "./choices.js";
import { sendToPile } from "./commands.js";
import { forgetSecret, isPassedRound, secretsFor } from "./held-seats.js";

const panel = byId("my-cards");
const TABLET_PIXELS = 600;
const RETRY_MS = 1000;
let seen = null; // The station's last answer about a seat, and the secret that it was asked with.
let asked = null;
let uncovered = null;
let chosen = [];

async function fetchHand(pile, secret) {
  const question = `${state.revision} ${secret}`;
  if (asked === question) return;
  asked = question;
  const reply = await request("/api/pig-pile/state", undefined, { headers: { "X-Seat": secret } });
  if (asked !== question) return;
  if (reply?.ok) accept(reply.answer, secret);
  else if (reply?.status === 403) forgetSecret(pile, secret);
  else {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    asked = null;
  }
  redrawAll();
}

function accept(answer, secret) {
  if (seen?.secret === secret && seen.revision > answer.revision) return;
  const optionsIn = (view) => JSON.stringify([view?.seat, view?.hand, view?.legal]);
  if (optionsIn(seen) !== optionsIn(answer)) chosen = [];
  seen = { ...answer, secret };
}

function choose(places) {
  chosen = places;
  redrawAll();
}

function openHand(player, secret) {
  async function act(move) {
    const answer = await sendToPile(move, { "X-Seat": secret });
    if (answer) accept(answer, secret);
    redrawAll();
  }

  const { prompt, cards, button } = choices(seen, chosen, choose, act);
  const name = make("bdi", {}, player.name);
  return [
    make("h3", {}, badgeOf(player), ...withElements("{name}: {what}", { name, what: prompt })),
    make("div", { className: seen.legal.length ? "cards live" : "cards" }, ...cards),
    button,
  ];
}

function cover(player, turn) {
  function onclick() {
    uncovered = turn;
    redrawAll();
  }

  const button = { id: "uncover", className: "wide", "data-settling-factor": 3, onclick };
  const name = make("bdi", {}, player.name);
  return [
    make("h3", {}, ...withElements("Pass this to {name}. Nobody else look!", { name })),
    make("button", button, badgeOf(player), gettext("Show my cards")),
  ];
}

/** A host's tablet is in everyone's view, even if only one player's cards are on it. */
function isShared(pile, seats) {
  const hasCompany = pile.players.filter(({ bot }) => !bot).length > 1;
  const isTablet = Math.min(screen.width, screen.height) >= TABLET_PIXELS;
  return seats.length > 1 || isPassedRound(pile) || (isHost() && hasCompany && isTablet);
}

/** With no pile, it clears the cards away, so that they are not there when a game is resumed. */
export function showHand(pile) {
  const secrets = pile?.deal && !isTelevision ? secretsFor(pile) : {};
  const seats = Object.keys(secrets).map(Number);
  const needsCover = seats.length > 0 && isShared(pile, seats);
  const seat = needsCover ? seats.find((each) => pile.deal.waiting_for.includes(each)) : seats[0];
  const secret = secrets[seat];
  const turn = `${pile?.hands_played} ${secret}`;
  if (uncovered !== turn) uncovered = null;
  if (!secret) return redraw(panel, null, () => []);
  fetchHand(pile, secret);
  const player = pile.players[seat];
  colourAs(panel, player);
  if (needsCover && !uncovered) return redraw(panel, turn, () => cover(player, turn));
  if (seen?.secret !== secret || !seen.deal) return redraw(panel, null, () => []);
  const focused = panel.contains(document.activeElement) && document.activeElement.id;
  const facts = [secret, seen.hand, seen.legal, seen.players[seat], chosen];
  redraw(panel, facts, () => openHand(player, secret));
  if (focused) byId(focused)?.focus({ preventScroll: true });
}
