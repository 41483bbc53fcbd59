// Draws a QR code from the rows of ones and zeros that the station sends.

import { make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";

export function qrCode(rows) {
  const canvas = make("canvas", {
    width: rows.length,
    height: rows.length,
    "aria-label": gettext("QR code"),
    role: "img",
  });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) =>
    [...row].forEach((dark, x) => {
      pen.fillStyle = dark === "1" ? "#000" : "#fff";
      pen.fillRect(x, y, 1, 1);
    }),
  );
  return canvas;
}
