// The line to the station: its live state in, and requests out.

const SILENCE_MS = 8000; // The station repeats its state every 3 s.
const RETRY_MS = 1000;
const FRESH_MS = 5000;

export let state = null;
const listeners = { state: [], news: [], online: [], problem: [], connected: [], forbidden: [] };
export const on = (event, listener) => listeners[event].push(listener);
const tell = (event, value) => listeners[event].forEach((listener) => listener(value));

let heardAt = 0;

/** The odds and what the camera believes change within a revision. Only an answer can be late. */
const isNewer = (next, isAnswer) =>
  next.revision > state.revision ||
  (next.revision === state.revision && !isAnswer && JSON.stringify(next) !== JSON.stringify(state));

/** A stream's first state is believed outright: the station may have been given new data. */
function take(next, { outright = false, isAnswer = false } = {}) {
  // What happened while this page was asleep or cut off is shown, but is no longer news.
  const inTouch = online && Date.now() - heardAt < FRESH_MS;
  heardAt = Date.now();
  setOnline(true);
  if (!outright && state && !isNewer(next, isAnswer)) return;
  const [before, announcement] = [state?.station.announcement, next.station.announcement];
  state = next;
  tell("state", state);
  if (inTouch && announcement && announcement.id !== before?.id) tell("news", announcement);
}

export const redrawAll = () => state && tell("state", state);

let stream, timer;
let online = false;

function setOnline(now) {
  if (now && !online) tell("connected");
  tell("online", (online = now));
}

function retryIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => poll().then(connect), milliseconds);
}

async function poll() {
  try {
    const response = await fetch("/api/state", { signal: AbortSignal.timeout?.(3000) });
    if (!response.ok) throw new Error(response.statusText);
    take(await response.json());
  } catch {
    setOnline(false);
  }
}

/** An EventSource gives up for good on a 503, and can die unnoticed, so retrying is done here. */
export function connect() {
  stream?.close();
  stream = new EventSource("/api/events");
  let outright = true;
  stream.onmessage = (event) => {
    take(JSON.parse(event.data), { outright });
    outright = false;
    retryIn(SILENCE_MS);
  };
  stream.onerror = () => {
    stream.close();
    retryIn(RETRY_MS);
  };
  retryIn(SILENCE_MS);
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
window.addEventListener("offline", () => poll());
window.addEventListener("pageshow", (event) => event.persisted && connect());

/** Returns the answer, or null after telling the problem. `body` is JSON or a file, and a GET has none. */
export async function ask(path, body, { method = body ? "POST" : "GET", quietly = false, headers = {} } = {}) {
  const options =
    body instanceof Blob
      ? { method, body }
      : { method, headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
  try {
    // Once more if the network drops it: a command's id makes that harmless.
    const response = await fetch(path, options).catch(() => fetch(path, options));
    const answer = await response.json();
    if (response.ok) return answer;
    if (!quietly && [401, 403].includes(response.status)) tell("forbidden");
    if (!quietly) tell("problem", answer.message);
  } catch {
    if (!quietly) tell("problem", "The station cannot be reached.");
  }
  return null;
}

// crypto.randomUUID only exists over HTTPS.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Sends a command, and returns whether it was carried out. */
export async function send(command, path = "/api/commands") {
  const answer = await ask(path, { id: newId(), ...command });
  if (answer) take(answer, { isAnswer: true });
  return Boolean(answer);
}

/** The same, but refused if anything else has happened since this page was last told. */
export const sendIfCurrent = (command) => send({ revision: state.revision, ...command });
