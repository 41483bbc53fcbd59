// The television's side panel: an evening's draw and standings, or between games tonight's wins.

import { isTelevision } from "../me.js";
import { podium } from "../evening/podium.js";
import { nameTag } from "../shared/badges.js";
import { byId, make, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { inOwnTimeZone } from "../shared/periods.js";
import { ask } from "../shared/requests.js";
import { isolated } from "../shared/words.js";
import { fitToScreen } from "./fit.js";

const [ROWS_ON_A_PAGE, TABLES_ON_A_PAGE] = [10, 4];
const PAGE_MS = 7000;
/** The night ends at some point, though nothing happens on the station. */
const REFRESH_MS = 60_000;

let loadedFor = null;
let [pages, shown] = [[], 0];
let timer;

/** Splits rows into pages of nearly one length. */
function paged(title, rows, most) {
  const count = Math.ceil(rows.length / most);
  return Array.from({ length: count }, (_, at) => ({
    title: count > 1 ? `${title} ${at + 1}/${count}` : title,
    rows: rows.filter((row, n) => Math.floor((n * count) / rows.length) === at),
  }));
}

const placed = (player, score) =>
  make("li", {}, make("span", {}, player.place), nameTag(player), make("b", {}, ...score));

function winsRow(player) {
  const name = player.guest ? gettext("{name} (guest)", { name: player.name }) : player.name;
  const of = make("small", {}, " ", gettext("of {games}", { games: player.games }));
  return placed({ ...player, name }, [player.wins, of]);
}

function tableRow(game, next) {
  const isNext = game.round === next?.round && game.table === next.table;
  const notes = [
    gettext("Table {number}", { number: game.table + 1 }),
    isNext && gettext("Up next"),
    game.under_camera && gettext("Under the camera"),
  ];
  const names = game.players.map((name, at) =>
    `${isolated(name)} ${game.scores?.[at] ?? ""}`.trim(),
  );
  return make(
    "li",
    { className: isNext ? "drawn next" : "drawn" },
    make("small", {}, notes.filter(Boolean).join(" · ")),
    names.join(", "),
  );
}

function eveningPages({ name, rounds, current_round, up_next, standings, finished }) {
  const rows = standings.map((player) => placed(player, [player.points]));
  const round = rounds[current_round];
  const tables = round?.games.map((game) => tableRow(game, up_next));
  return [
    ...(finished ? [{ title: name, rows: [podium(standings, "li")] }] : []),
    ...(round ? paged(round.title, tables, TABLES_ON_A_PAGE) : []),
    ...paged(gettext("Standings"), rows, ROWS_ON_A_PAGE),
  ];
}

function draw() {
  const page = pages[shown % pages.length];
  byId("tonight").hidden = !page;
  document.body.toggleAttribute("data-standings", Boolean(page));
  setText(byId("tonight-title"), page?.title ?? "");
  byId("tonight-rows").replaceChildren(...(page?.rows ?? []));
  fitToScreen();
}

async function load(wanted, evening) {
  const tonight = `/api/standings?${inOwnTimeZone({ period: "tonight" })}`;
  const path = evening ? `/api/evenings/${evening.id}` : tonight;
  const answer = await ask(path, undefined, { quietly: true });
  if (loadedFor !== wanted) return;
  timer = setTimeout(load, answer ? REFRESH_MS : PAGE_MS, wanted, evening);
  if (!answer) return;
  if (evening) pages = eveningPages(answer);
  else pages = paged(gettext("Tonight’s wins"), answer.players.map(winsRow), ROWS_ON_A_PAGE);
  draw();
}

function turnThePage() {
  shown += 1;
  if (pages.length > 1) draw();
}

if (isTelevision) setInterval(turnThePage, PAGE_MS);

export function showTonight({ revision, game, pig_pile, evening }) {
  const isPlaying = (game ?? pig_pile)?.winners.length === 0;
  const wanted = evening ? JSON.stringify([evening, isPlaying]) : isPlaying ? null : revision;
  if (!isTelevision || wanted === loadedFor) return;
  loadedFor = wanted;
  clearTimeout(timer);
  if (evening) document.body.dataset.evening = evening.finished && !isPlaying ? "over" : "on";
  else delete document.body.dataset.evening;
  if (!evening || evening.finished) shown = 0;
  if (wanted !== null) return load(wanted, evening);
  pages = [];
  draw();
}
