// A tally's page. It shows the one that is on the table, or those that its address names.

import { isHost, isTelevision } from "../me.js";
import { keepAwake } from "../shared/awake.js";
import { showProblem } from "../shared/dialogs.js";
import { byId, setText } from "../shared/dom.js";
import { on } from "../shared/events.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { connect } from "../shared/stream.js";
import { throwsInWords } from "../shared/words.js";
import { showCounting } from "./counting.js";
import { showFigures } from "./figures.js";
import { listTallies } from "./stored.js";
import { offerStrategies } from "./strategy.js";

const query = new URLSearchParams(location.search);
let [shownId, loadedFor] = [null, null];

const route = (path, more = []) =>
  `/api/tallies/${encodeURIComponent(shownId)}${path}?${new URLSearchParams([...query, ...more])}`;

async function load(wanted) {
  if (isHost()) listTallies(shownId);
  const report = shownId && (await ask(route("")));
  if (wanted !== loadedFor) return;
  byId("figures").hidden = byId("export").hidden = !report;
  setText(byId("count"), report ? throwsInWords(report.throws) : "");
  if (!report) return (loadedFor = null);
  setText(byId("title"), (document.title = report.name));
  byId("export").href = route("/throws.csv");
  showFigures(report);
}

on("state", (state) => {
  const { tally, station } = state;
  if (isTelevision && !tally) return location.replace("/tv");
  shownId = query.get("id") ?? tally?.id;
  showCounting(state, Boolean(tally) && shownId === tally.id);
  byId("no-tally").hidden = Boolean(shownId);
  byId("reveal").checked = station.show_kern;
  const wanted = JSON.stringify([tally?.id, tally?.length, station.show_kern, isHost()]);
  if (wanted !== loadedFor) load((loadedFor = wanted));
});
on("online", (online) => (byId("offline").hidden = online));
on("problem", (message) => showProblem(message, byId("problem")));
byId("reveal").onchange = ({ target }) => send({ type: "options", show_kern: target.checked });
offerStrategies(route);
keepAwake(() => {});
connect();
