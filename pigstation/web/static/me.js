// What this device may do. The station enforces it; this only keeps the page from offering more.

import { on, tell } from "./shared/events.js";
import { gettext } from "./shared/language.js";
import { ask } from "./shared/requests.js";
import { redrawAll, state } from "./shared/station.js";

const UNPAIRED = gettext("This device is no longer paired, so it can only watch.");
const RETRY_MS = 2000;

export let me = { role: "watcher", player: null, known: false };
export const isHost = () => me.role === "host";
export const ownsSeat = (seat) =>
  isHost() || (me.role === "seat" && state.game?.players[seat]?.name === me.player);
export const mayMove = () => isHost() || ownsSeat(state.game?.current);

/** A television only watches, whatever it is paired as. */
export const isTelevision = document.documentElement.classList.contains("tv");

let retry;

export async function learnRole() {
  if (isTelevision) return;
  const answer = await ask("/api/me", undefined, { quietly: true });
  clearTimeout(retry);
  if (!answer) {
    retry = setTimeout(learnRole, RETRY_MS);
    return;
  }
  const changed = !me.known || answer.role !== me.role || answer.player !== me.player;
  if (me.role !== "watcher" && answer.role === "watcher") tell("problem", UNPAIRED);
  me = { ...answer, known: true };
  document.body.dataset.role = me.role;
  if (isHost())
    ask("/api/commands", { type: "date", now: new Date().toISOString() }, { quietly: true });
  if (changed) redrawAll();
}

// A player can sit under another spelling of their name in the next game.
let seating;
on("state", ({ game, pig_pile }) => {
  const before = seating;
  seating = JSON.stringify((game ?? pig_pile)?.players.map(({ name }) => name));
  if (me.role === "seat" && seating !== before) learnRole();
});
let unpairings;
on("state", ({ station }) => {
  if (me.role !== "watcher" && station.unpairings !== unpairings) learnRole();
  unpairings = station.unpairings;
});
on("connected", learnRole);
on("forbidden", learnRole);
