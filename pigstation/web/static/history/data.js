// Restoring a backup, and deleting everything.

import { isHost } from "../me.js";
import { byId } from "../shared/dom.js";
import { on, tell } from "../shared/events.js";
import { gettext, ngettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { sentences } from "../shared/words.js";

const DELETE_ALL = gettext("Delete every game, player and photo for good, the game in play too?");

function restoredInWords({ restored, kept, unreadable, notes = [], also = [] }) {
  return sentences(
    ngettext("Restored {count} game.", "Restored {count} games.", restored),
    kept &&
      ngettext(
        "The station already had {count} game.",
        "The station already had {count} games.",
        kept,
      ),
    unreadable &&
      ngettext("{count} game could not be read.", "{count} games could not be read.", unreadable),
    also.length && gettext("Also restored: {things}.", { things: also }),
    ...notes,
  );
}

async function showLeftOut() {
  const leftOut = isHost() && (await ask("/api/backup/left-out"));
  byId("left-out").textContent = leftOut?.message ?? "";
}

/** Returns a function that says what a backup would leave out. */
export function looksAfterData(onChange) {
  function report(words) {
    tell("problem", "");
    byId("done").textContent = words;
    onChange();
  }
  byId("to-data").onclick = () => byId("data-title").scrollIntoView();
  byId("restore").onclick = () => byId("backup-file").click();
  byId("backup-file").onchange = async ({ target }) => {
    if (!target.files.length) return;
    byId("done").textContent = gettext("Restoring…");
    const answer = await ask("/api/restore", target.files[0]);
    target.value = "";
    if (answer) report(restoredInWords(answer));
  };
  byId("delete-all").onclick = async () => {
    if (confirm(DELETE_ALL) && (await send({ type: "delete_all" }))) {
      report(gettext("All games are deleted."));
    }
  };
  on("problem", (message) => message && (byId("done").textContent = ""));
  return showLeftOut;
}
