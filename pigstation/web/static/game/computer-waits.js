// Keeps the computer from playing on while a host is looking into a throw, or naming a caller.

import { isHost } from "../me.js";
import { byId } from "../shared/dom.js";
import { ask } from "../shared/requests.js";
import { state } from "../shared/station.js";

const RENEW_MS = 2000; // The computer carries on by itself if this page goes quiet.

const dialogs = ["sheet", "throw-photo", "correction", "caller", "set-total"].map(byId);
let wasOpen = false;

function renew() {
  const hasComputer = Object.keys(state?.game?.bots ?? {}).length > 0;
  const open = hasComputer && isHost() && !document.hidden && dialogs.some((each) => each.open);
  if (open || wasOpen) ask("/api/commands", { type: "reviewing", open }, { quietly: true });
  wasOpen = open;
}

const observer = new MutationObserver(renew);
for (const dialog of dialogs) observer.observe(dialog, { attributeFilter: ["open"] });
setInterval(renew, RENEW_MS);
