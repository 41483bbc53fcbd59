// Sends requests to the station. Each has a time limit, and none is sent twice at once.

import { on, tell } from "./events.js";
import { gettext } from "./language.js";
import { holdTappedControl } from "./taps.js";

const UNREACHABLE = gettext("The station cannot be reached.");
const READ_SECONDS = 8;
const CHANGE_SECONDS = 25; // A HOLD can wait 15 s for the pigs to be uncovered.
const LONG_JOB_SECONDS = 15 * 60;
const LONG_JOBS =
  /^\/api\/(restore|snapshots|replay\.mp4|teaching\/learn|doctor|setup\/focus|teaching\/pictures\/.+)$/;
const RECHECK_MS = 2000;

const inFlight = new Set();
let latestProblem = "";
let recheck;

// crypto.randomUUID only exists over HTTPS.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function secondsFor(route, method, body) {
  if (LONG_JOBS.test(route) || body?.type?.startsWith("delete")) return LONG_JOB_SECONDS;
  return method === "GET" ? READ_SECONDS : CHANGE_SECONDS;
}

/**
 * Returns the station's `ok`, `status` and `answer`, or null if none came in time. It tells the
 * player nothing. `body` is a file, or is sent as JSON. An answer that is not JSON is a Blob.
 */
export async function request(path, body, options = {}) {
  const { method = body ? "POST" : "GET", headers = {} } = options;
  const { seconds = secondsFor(path.split("?")[0], method, body) } = options;
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), 1000 * seconds);
  const isFile = body instanceof Blob;
  const attempt = () =>
    fetch(path, {
      method,
      signal: timeout.signal,
      headers: isFile ? headers : { "Content-Type": "application/json", ...headers },
      body: isFile ? body : JSON.stringify(body),
    });
  // The station acts on each id only once, so those requests can be tried again.
  const mayRetry = method === "GET" || Boolean(body?.id) || path.includes("?id=");
  try {
    const response = await (mayRetry ? attempt().catch(attempt) : attempt());
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const answer = await (isJson ? response.json() : response.blob());
    return { ok: response.ok, status: response.status, answer };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** What makes two requests the same one, whichever id and revision each was given. */
function identityOf(path, method, body, headers) {
  const content = body instanceof Blob ? [body.name, body.size] : { ...body, id: 0, revision: 0 };
  return JSON.stringify([method, path.split("?")[0], content, headers]);
}

/**
 * Returns the answer, or null after telling the player the problem. With `quietly`, it tells them
 * nothing. A change that is already in flight is dropped, and gives null, unless it `mayRepeat`.
 * `onRefusal` is given a refusal's `error` and `message`.
 */
export async function ask(path, body, options = {}) {
  const { method = body ? "POST" : "GET", headers = {}, quietly, mayRepeat } = options;
  const identity = method !== "GET" && !mayRepeat && identityOf(path, method, body, headers);
  if (inFlight.has(identity)) return null;
  if (identity) inFlight.add(identity);
  const pending = request(path, body, options);
  if (identity) holdTappedControl(pending);
  const reply = await pending;
  inFlight.delete(identity);
  if (reply?.ok) return reply.answer;
  if (reply) options.onRefusal?.(reply.answer);
  if (quietly) return null;
  if ([401, 403].includes(reply?.status)) tell("forbidden");
  tell("problem", reply?.answer.message ?? UNREACHABLE);
  return null;
}

/** Takes back "cannot be reached" as soon as it is no longer true. */
function recheckLater() {
  clearTimeout(recheck);
  recheck = setTimeout(async () => {
    const reply = await request("/api/me");
    if (latestProblem !== UNREACHABLE) return;
    if (reply) tell("problem", "");
    else recheckLater();
  }, RECHECK_MS);
}

on("problem", (message) => {
  latestProblem = message;
  if (message === UNREACHABLE) recheckLater();
});
