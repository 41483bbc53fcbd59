// "Save what just happened": downloads the camera's last few seconds as a video.

import { byId, make } from "./shared/dom.js";
import { gettext } from "./shared/language.js";
import { ask } from "./shared/requests.js";

const button = byId("save-replay");
const label = button.textContent;

function download(video) {
  const href = URL.createObjectURL(video);
  make("a", { href, download: "what-just-happened.mp4" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

button.onclick = async () => {
  button.disabled = true;
  button.textContent = gettext("Making the video…");
  const video = await ask("/api/replay.mp4");
  if (video) download(video);
  button.disabled = false;
  button.textContent = label;
};
