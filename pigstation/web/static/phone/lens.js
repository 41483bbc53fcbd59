// Opens one of the phone's cameras. Some phones open the fisheye, so the choice is remembered.

import { kept } from "../shared/memory.js";

const WANTED = { width: 1280, height: 720, frameRate: 30, resizeMode: "none" };
const chosen = kept("lens", null);

export const trackOf = (video) => video.srcObject?.getVideoTracks()[0];

const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
const openBackCamera = () => open({ facingMode: "environment" });

/** Shows the camera in `video`. It throws what the browser throws. */
export async function openCamera(video) {
  trackOf(video)?.stop();
  // The ids change when a browser's data is cleared.
  const id = chosen.get();
  const opening = id ? open({ deviceId: { exact: id } }).catch(openBackCamera) : openBackCamera();
  video.srcObject = await opening;
  await video.play();
}

/** The cameras' ids. A browser only gives them while one is open. */
export async function lenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

export async function useOtherLens(video) {
  const ids = await lenses();
  // If the last choice could not be opened, the list goes on from there all the same.
  const current = ids.includes(chosen.get()) ? chosen.get() : trackOf(video).getSettings().deviceId;
  chosen.set(ids[(ids.indexOf(current) + 1) % ids.length]);
  await openCamera(video);
}
