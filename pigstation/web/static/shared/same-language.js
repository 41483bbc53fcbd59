// Loads the page again when the table's language changes. Every page loads it.

import { on } from "./events.js";
import { code } from "./language.js";
import { request } from "./requests.js";

const CHECK_MS = 2000;

const follow = (language) => language && language !== code && location.reload();

// Only some pages are sent the station's state. The others have to ask.
const timer = setInterval(async () => {
  if (!document.hidden) follow((await request("/api/language"))?.answer.language);
}, CHECK_MS);

on("state", ({ station }) => {
  clearInterval(timer);
  follow(station.language);
});
