// An evening's page. It shows the one that is under way, or the one that its address names.

import { tableRow } from "../history/page.js";
import { isHost } from "../me.js";
import { nameTag } from "../shared/badges.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { on, tell } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { connect } from "../shared/stream.js";
import { isolated } from "../shared/words.js";
import { playUnderCamera, roundSections } from "./draw.js";
import { offerFaces } from "./plan.js";
import { podium } from "./podium.js";
import { keepResultCurrent } from "./result.js";

const namedId = new URLSearchParams(location.search).get("id");
let evening = null;
let loadedFor = null;

function standingsRow(player) {
  const { place, left, points, wins, scored, games } = player;
  const note = left && make("small", {}, gettext("has left"));
  const who = make("span", { className: "placed" }, `${place}.`, nameTag(player), note);
  return tableRow([who], points, wins, scored, games);
}

function show() {
  const { name, standings, finished, under_way: isUnderWay, up_next: next } = evening;
  setText(byId("title"), (document.title = name));
  redraw(byId("podium"), [finished, standings], () => [finished && podium(standings)]);
  redraw(byId("rounds"), [evening, isHost()], () => roundSections(evening));
  redraw(byId("standings"), standings, () => standings.map(standingsRow));
  byId("heats-only").hidden = evening.format !== "heats";
  byId("next").hidden = !isUnderWay || !next;
  setText(byId("next"), gettext("Up next: {names}", { names: next?.players.map(isolated) ?? [] }));
  byId("resume").hidden = isUnderWay;
  byId("close").hidden = !isUnderWay;
  byId("coming-and-going").hidden = !isUnderWay || finished;
  const present = standings.filter(({ left }) => !left).map((player) => player.name);
  redraw(byId("depart").elements.player, present.sort(), () => [
    new Option(gettext("Choose…"), ""),
    ...present.map((each) => new Option(each, each)),
  ]);
  keepResultCurrent(evening);
}

async function follow({ evening: underWay }) {
  const id = namedId ?? underWay?.id;
  const wanted = JSON.stringify([underWay, isHost()]);
  byId("planning").hidden = byId("no-evening").hidden = Boolean(id);
  if (!id && isHost()) offerFaces();
  if (wanted === loadedFor) return;
  loadedFor = wanted;
  const answer = id && (await ask(`/api/evenings/${encodeURIComponent(id)}`));
  if (wanted !== loadedFor) return;
  byId("evening").hidden = !answer;
  if (!answer) return (loadedFor = null);
  evening = answer;
  show();
}

for (const type of ["arrive", "depart"]) {
  byId(type).onsubmit = async (event) => {
    event.preventDefault();
    tell("problem", "");
    if (await send({ type, name: byId(type).elements.player.value })) byId(type).reset();
  };
}

async function leaveAfter(command) {
  if (await send(command)) location.replace("/evening");
}

byId("next").onclick = () => playUnderCamera(evening.up_next);
byId("print").onclick = () => print();
byId("resume").onclick = () => leaveAfter({ type: "reopen", game: evening.id });
byId("close").onclick = () => leaveAfter({ type: "close_evening" });
byId("delete").onclick = () =>
  confirm(gettext("Delete this evening and all of its games for good?")) &&
  leaveAfter({ type: "delete", game: evening.id });

on("state", follow);
on("online", (online) => (byId("offline").hidden = online));
connect();
