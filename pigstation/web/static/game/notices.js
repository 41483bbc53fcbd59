// What the station has to tell the table, and why this page's last request failed.

import { isHost } from "../me.js";
import { showProblem } from "../shared/dialogs.js";
import { byId, setText } from "../shared/dom.js";
import { on } from "../shared/events.js";
import { gettext, ngettext } from "../shared/language.js";
import { send, state } from "../shared/station.js";
import { isolated, sentences } from "../shared/words.js";

/** A problem goes with the first change on the station after it has been shown for this long. */
const READING_MS = 4000;

const problem = byId("problem");
let shown = { revision: null, at: 0 };

byId("count-it").onclick = () => send({ type: "read" });
byId("passed").onclick = () => {
  const { move, player } = state.station.pass_offer;
  send({ type: "thrown_by", move, player });
};
byId("discard-queued").onclick = () =>
  confirm(gettext("Drop the waiting tosses and holds? They will not count.")) &&
  send({ type: "discard_queued" });

on("problem", (message) => {
  shown = { revision: state?.revision, at: performance.now() };
  showProblem(message, state?.pig_pile ? byId("pile-problem") : problem);
});

function waitingWords({ queued, queue_full, question }) {
  if (!queued.length) return null;
  if (queue_full) return queue_full;
  const count = queued.length;
  return question
    ? ngettext(
        "{count} move waiting for the answer.",
        "{count} moves waiting for the answer.",
        count,
      )
    : ngettext(
        "{count} move waiting for the computer.",
        "{count} moves waiting for the computer.",
        count,
      );
}

export function showNotices({ revision, game, station }) {
  const { notice, uncounted, record, pass_offer: offer } = station;
  const waiting = waitingWords(station);
  const isOffered = Boolean(offer) && !waiting && !uncounted && isHost();
  const told = (notice ?? uncounted)?.message ?? record ?? "";
  const message = waiting ?? (isOffered ? offer.message : told);
  const shows = uncounted && gettext("They show: {throw}.", { throw: uncounted.label });
  setText(byId("notice"), sentences(message, shows));
  byId("count-it").hidden = !uncounted;
  byId("discard-queued").hidden = !waiting;
  byId("passed").hidden = !isOffered;
  const name = offer && isolated(game.players[offer.player].name);
  if (offer) setText(byId("passed"), gettext("Yes, to {name}", { name }));
  byId("remark").toggleAttribute("data-empty", !message);
  if (revision !== shown.revision && performance.now() - shown.at > READING_MS)
    setText(problem, "");
}
