// The station's state as this page last heard it, and the commands that change it.

import { tell } from "./events.js";
import { ask, newId } from "./requests.js";

const FRESH_MS = 5000;

export let state = null;
let isOnline = false;
let heardAt = 0;

export function setOnline(now) {
  if (now && !isOnline) tell("connected");
  isOnline = now;
  tell("online", now);
}

/** The odds and the camera's status change within one revision. Only an answer can be late. */
function isNewer(next, isAnswer) {
  if (next.revision !== state.revision) return next.revision > state.revision;
  return !isAnswer && JSON.stringify(next) !== JSON.stringify(state);
}

/** A stream's first state always replaces ours, as the station may have been given new data. */
export function receive(next, { isFirst = false, isAnswer = false } = {}) {
  // What happened while this page was asleep or cut off is shown, but is no longer news.
  const wasInTouch = isOnline && Date.now() - heardAt < FRESH_MS;
  heardAt = Date.now();
  setOnline(true);
  if (!isFirst && state && !isNewer(next, isAnswer)) return;
  const [before, { announcement }] = [state?.station.announcement, next.station];
  state = next;
  tell("state", state);
  if (wasInTouch && announcement && announcement.id !== before?.id) tell("news", announcement);
}

export function redrawAll() {
  if (state) tell("state", state);
}

/** Sends a command, and returns whether it was carried out. */
export async function send(command, path = "/api/commands") {
  const answer = await ask(path, { id: newId(), ...command });
  if (answer) receive(answer, { isAnswer: true });
  return Boolean(answer);
}

/** The same, but refused if anything else has happened since this page was last told. */
export const sendIfCurrent = (command) => send({ revision: state.revision, ...command });

export const hasNoCamera = ({ camera }) => ["none", "failed"].includes(camera);
