// Sends the camera's frames to the station. A frame that cannot go at once is dropped.

import { gettext } from "../shared/language.js";
import { newId, request } from "../shared/requests.js";
import { encode } from "./encode.js";
import { openCamera } from "./lens.js";
import { Pace } from "./pace.js";

const MIN_GAP_MS = 28; // This keeps within the station's limit of 40 frames a second.
const MAX_IN_FLIGHT = 3; // One is compressed while another travels, and a third may be stuck.
const TIMEOUT_SECONDS = 1.5;
const TURNING_MS = 500; // The screen and the picture do not turn at the same instant.
const REOPEN_MS = 1000;
/** After this many failures in a row, frames are only sent now and then, to save the battery. */
const MAX_FAILURES = 10;
const PROBE_MS = 250;
const SENDING = { message: gettext("The station is watching. Leave this page open.") };
const UNREACHABLE = {
  message: gettext("The station cannot be reached. Trying again…"),
  error: "offline",
};
const NO_CAMERA = { message: gettext("The camera has stopped. Trying again…"), error: "no_camera" };

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Safari 16 gives `screen.orientation.angle` the wrong sign, so the older property comes first. */
const screenAngle = () => ((window.orientation ?? screen.orientation?.angle ?? 0) + 360) % 360;

/** Resolves to when the next frame was taken, in milliseconds, or to null if none comes. */
const nextFrame = (video) =>
  new Promise((resolve) => {
    if (!video.requestVideoFrameCallback) return requestAnimationFrame(resolve);
    video.requestVideoFrameCallback((now, { captureTime }) => resolve(captureTime || now));
    setTimeout(resolve, 2 * REOPEN_MS, null);
  });

let takesOver = false;

/** Makes this phone the camera, even if another is sending. */
export const takeOver = () => (takesOver = true);

/** Goes on until the page closes. `report` is given a `message`, and an `error` or the `rate`. */
export async function sendFrames(video, report) {
  const [sender, pace] = [newId(), new Pace()];
  let [inFlight, failures, notBefore, angle] = [0, 0, 0, screenAngle()];

  async function send(takenAt) {
    inFlight += 1;
    const query = new URLSearchParams({ sender, time: takenAt / 1000, angle });
    if (takesOver) query.set("take_over", 1);
    const jpeg = await encode(video, pace.longSide);
    const options = { seconds: TIMEOUT_SECONDS };
    const reply = jpeg && (await request(`/api/camera/frames?${query}`, jpeg, options));
    inFlight -= 1;
    failures = reply?.ok ? 0 : failures + 1;
    if (failures >= MAX_FAILURES || reply?.ok === false) pace.restart();
    else pace.count(Boolean(reply));
    if (reply?.ok) {
      takesOver &&= !query.has("take_over");
      notBefore = Math.min(notBefore, performance.now() + MIN_GAP_MS);
      report({ ...SENDING, rate: pace.rate });
    } else if (failures >= MAX_IN_FLIGHT) report(reply?.answer ?? UNREACHABLE);
  }

  for (;;) {
    const takenAt = await nextFrame(video);
    if (document.hidden) {
      pace.restart();
    } else if (takenAt === null || !video.srcObject.active) {
      // A phone takes the camera away when it sleeps, or for a call.
      report(NO_CAMERA);
      await openCamera(video).catch(() => sleep(REOPEN_MS));
      pace.restart();
    } else if (angle !== screenAngle()) {
      angle = screenAngle();
      await sleep(TURNING_MS);
    } else if (inFlight >= MAX_IN_FLIGHT) {
      pace.count(false);
    } else if (performance.now() >= notBefore) {
      notBefore = performance.now() + (failures >= MAX_FAILURES ? PROBE_MS : MIN_GAP_MS);
      send(takenAt);
    }
  }
}
