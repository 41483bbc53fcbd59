// Shows the camera's view in an <img>, by polling: a stream would hold a connection and a thread.

const PAUSE_MS = 70;

export function liveView(image, query = "") {
  let running = null;

  function next(run) {
    const loading = new Image();
    loading.onload = loading.onerror = (event) => {
      if (running !== run) return;
      if (event.type === "load") image.src = loading.src;
      setTimeout(() => running === run && next(run), event.type === "load" ? PAUSE_MS : 1000);
    };
    loading.src = `/api/camera.jpg?${query}&at=${Date.now()}`;
  }

  return (wanted) => {
    if (!wanted) running = null;
    else if (!running) next((running = {}));
  };
}
