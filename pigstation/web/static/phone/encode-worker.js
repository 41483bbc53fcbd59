// Turns pictures into JPEGs, away from the page's own thread.

const canvas = new OffscreenCanvas(1, 1);

self.onmessage = async ({ data: { picture, width, height, quality }, ports: [reply] }) => {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
  picture.close();
  reply.postMessage(await canvas.convertToBlob({ type: "image/jpeg", quality }).catch(() => null));
};
