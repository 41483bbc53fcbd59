// Makes a JPEG of a video's current frame.

const QUALITY = 0.8;

// Safari has had OffscreenCanvas since 16.4.
let worker = window.OffscreenCanvas && new Worker(new URL("encode-worker.js", import.meta.url));
const canvas = document.createElement("canvas");
const waiting = new Set();

worker?.addEventListener("error", () => {
  worker = null;
  for (const resolve of waiting) resolve(null);
});

async function inWorker(video, width, height) {
  const [picture, { port1, port2 }] = [await createImageBitmap(video), new MessageChannel()];
  worker.postMessage({ picture, width, height, quality: QUALITY }, [picture, port2]);
  return new Promise((resolve) => {
    waiting.add(resolve);
    port1.onmessage = ({ data }) => {
      waiting.delete(resolve);
      port1.close();
      resolve(data);
    };
  });
}

function onThePage(video, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").drawImage(video, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

/** Resolves to a Blob, or to null if the video has no frame just now. */
export async function encode(video, longSide) {
  const scale = Math.min(1, longSide / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((n) => Math.round(n * scale));
  return (worker ? inWorker : onThePage)(video, width, height).catch(() => null);
}
