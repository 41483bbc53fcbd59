// Makes a Hog Call: who shouted, and then what they predict, against the clock.

import { ownsSeat } from "../me.js";
import { badgeOf, nameTag, playersOf } from "../shared/badges.js";
import { chart, pairPicture } from "../shared/chart.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { gettext, ngettext, withElements } from "../shared/language.js";
import { send, state } from "../shared/station.js";
import { pointsInWords } from "../shared/words.js";
import { fitToScreen } from "./fit.js";

const TICK_MS = 100;
/** A call that has lapsed stays up this long, to catch the tap that was meant for it. */
const LINGER_MS = 3000;
const TOO_LATE = gettext("Too late. No call was made.");

const [whoDialog, dialog] = [byId("caller"), byId("call")];
const bar = dialog.querySelector("progress");
let caller = null; // The seat for which this page is calling.
let claim = null; // The station's claim, and the time at which this page expects it to end.
let ticker, closer;

const predictions = chart.calls.map((call) =>
  make(
    "button",
    { onclick: () => send({ type: "hog_call", player: caller, pigs: call.pigs }) },
    pairPicture(call),
    call.label,
    make("small", {}, pointsInWords(call.points)),
  ),
);
byId("calls").append(...predictions);

function tick() {
  const isOpen = claim?.player === caller;
  const seconds = isOpen ? Math.max(0, claim.ends - performance.now()) / 1000 : 0;
  bar.value = isOpen ? seconds / claim.seconds : 0;
  const left = ngettext("{count} second left", "{count} seconds left", Math.ceil(seconds));
  setText(byId("time-left"), isOpen ? left : TOO_LATE);
  setText(byId("too-late"), isOpen ? "" : TOO_LATE);
  for (const button of predictions) button.disabled = !isOpen;
  if (!isOpen) closer ??= setTimeout(() => dialog.close(), LINGER_MS);
}

function stopClock() {
  clearInterval(ticker);
  clearTimeout(closer);
  closer = null;
}

/** Closing the dialog gives the call up, so that someone else can have it. */
async function giveUp() {
  if (state.station.claim?.player === caller) await send({ type: "unclaim", player: caller });
}

dialog.onclose = () => {
  if (dialog.open) return;
  stopClock();
  giveUp();
};

byId("wrong-caller").onclick = async () => {
  await giveUp();
  dialog.close();
  if (ownCallers().length > 1) chooseCaller();
};

function chooseCaller() {
  openDialog(whoDialog);
  fitToScreen();
}

async function claimCall(seat) {
  if (!(await send({ type: "claim", player: seat }))) return;
  caller = seat;
  whoDialog.close();
  const name = nameTag(playersOf(state.game)[seat]);
  byId("call-title").replaceChildren(...withElements("{name}, what will it be?", { name }));
  stopClock();
  ticker = setInterval(tick, TICK_MS);
  tick();
  openDialog(dialog);
}

const ownCallers = () => state.station.legal.call.filter(ownsSeat);

byId("sooee").onclick = () => {
  const seats = ownCallers();
  if (seats.length === 1) claimCall(seats[0]);
  else chooseCaller();
};

function followClaim(now) {
  if (now?.player === claim?.player) return;
  claim = now && { ...now, ends: performance.now() + 1000 * now.seconds };
}

export function showCall({ game, station }) {
  const callers = ownCallers().map((seat) => [seat, playersOf(game)[seat]]);
  followClaim(station.claim);
  byId("sooee").hidden = !game?.rules.hog_call;
  byId("sooee").disabled = !callers.length;
  redraw(byId("callers"), callers, () =>
    callers.map(([seat, player]) =>
      make(
        "button",
        { onclick: () => claimCall(seat) },
        badgeOf(player),
        make("span", { className: "fitted" }, make("bdi", {}, player.name)),
      ),
    ),
  );
  if (!callers.length) whoDialog.close();
  if (!game || game.call?.player === caller) dialog.close();
}
