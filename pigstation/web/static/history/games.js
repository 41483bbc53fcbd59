// The list of games. It keeps its place while a game is open, and after a visit to another page.

import { learnRole } from "../me.js";
import { byId, make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { dateOf, kindOf, outcome, standing } from "../shared/listing.js";
import { inOwnTimeZone } from "../shared/periods.js";
import { ask } from "../shared/requests.js";
import { looksAfterData } from "./data.js";
import { keptInAddress } from "./page.js";
import { openGame } from "./past-game.js";

const list = byId("games");
const form = byId("filters");
let filters = () => ({});
let latestLoad = 0;

function row(game) {
  const marks = [game.virtual && gettext("virtual pigs"), game.typed_in && gettext("Typed in")];
  const about = make(
    "small",
    {},
    [kindOf(game), dateOf(game), ...marks].filter(Boolean).join(" · "),
  );
  if (game.name) {
    const href = `/${game.kind}?${new URLSearchParams({ id: game.id })}`;
    const parts = [make("b", {}, make("bdi", {}, game.name)), game.players.length && outcome(game)];
    return make(
      "li",
      {},
      make("a", { className: "button", href }, ...parts.filter(Boolean), about),
    );
  }
  const parts = [make("b", {}, outcome(game)), make("span", {}, standing(game)), about];
  return make("li", {}, make("button", { onclick: () => openGame(game, refresh) }, ...parts));
}

/** Keeps the first `kept` rows, and fetches pages until at least `wanted` are listed. */
async function load(kept, wanted) {
  const [thisLoad, rows] = [++latestLoad, [...list.children].slice(0, kept)];
  const fetchPage = async () => {
    const page = await ask(`/api/history?${inOwnTimeZone({ ...filters(), skip: rows.length })}`);
    rows.push(...(page?.games ?? []).map(row));
    return page?.more && rows.length < wanted ? fetchPage() : page;
  };
  const last = await fetchPage();
  if (!last || thisLoad !== latestLoad) return;
  const { player, kind, period } = filters();
  const [top, isFiltered] = [scrollY, player || kind || period !== "all"];
  list.replaceChildren(...rows);
  byId("no-games").textContent = isFiltered ? gettext("No games match.") : gettext("None yet.");
  byId("no-games").hidden = rows.length > 0;
  byId("more").hidden = !last.more;
  scrollTo(0, top);
}

async function listPlayers() {
  const select = form.elements.player;
  const chosen = new URLSearchParams(location.search).get("player");
  const { players = [] } = (await ask("/api/roster")) ?? {};
  const shown = players.filter(({ hidden }) => !hidden).map(({ name }) => name);
  const names = [...new Set([...shown, chosen].filter(Boolean))].sort((a, b) => a.localeCompare(b));
  select.replaceChildren(select.firstChild, ...names.map((name) => new Option(name, name)));
  select.value = chosen ?? "";
}

const refresh = () => Promise.all([listPlayers(), load(0, list.children.length), showLeftOut()]);
const showLeftOut = looksAfterData(refresh);

function notePlace() {
  history.replaceState({ ...history.state, rows: list.children.length, top: scrollY }, "");
}

async function start() {
  const { rows = 0, top = 0 } = history.state ?? {};
  history.scrollRestoration = "manual";
  await Promise.all([learnRole(), listPlayers()]);
  filters = keptInAddress(form, () => load(0, 0));
  await load(0, rows);
  scrollTo(0, top);
  // Safari refuses more than three changes of state a second.
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(notePlace, 350);
  });
  addEventListener("click", notePlace, true);
  showLeftOut();
}

byId("more").onclick = () => load(list.children.length, 0);
start();
