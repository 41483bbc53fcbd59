// "Save what just happened": downloads the camera's last few seconds as a video.

import { byId, make, showProblem } from "./dom.js";

const button = byId("save-replay");
const label = button.textContent;

function download(video) {
  const href = URL.createObjectURL(video);
  make("a", { href, download: "what-just-happened.mp4" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

button.onclick = async () => {
  button.disabled = true;
  button.textContent = "Making the video…";
  try {
    const response = await fetch("/api/replay.mp4");
    if (response.ok) download(await response.blob());
    else showProblem((await response.json()).message, byId("notice"));
  } catch {
    showProblem("The station cannot be reached.", byId("notice"));
  }
  button.disabled = false;
  button.textContent = label;
};
