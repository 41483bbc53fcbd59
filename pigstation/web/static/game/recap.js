// After a win: the last throw, the best throw, the worst loss, and the race.

import { isHost, isTelevision } from "../me.js";
import { inspect, maySeePhotos } from "../score-sheet/inspect.js";
import { raceChart } from "../score-sheet/race.js";
import { badgeOf, playersOf } from "../shared/badges.js";
import { throwPicture } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext, withElements } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { state } from "../shared/station.js";
import { sentences } from "../shared/words.js";
import { fitToScreen } from "./fit.js";

const RETRY_MS = 2000;

const race = byId("recap-race");
let sheet = null;
let loadedFor = null;

function card(heading, move, player, ...words) {
  const withPhotos = maySeePhotos();
  const mayInspect = !isTelevision && (isHost() || (withPhotos && move.photo));
  const picture = throwPicture(move, withPhotos);
  const label = gettext("Look closer: {throw}", { throw: heading });
  const button = { "aria-label": label, onclick: () => inspect(move) };
  const caption = make("p", {}, badgeOf(player), " ", ...words);
  return make(
    "article",
    { "data-badge": player.badge },
    make("h3", {}, heading),
    make("div", { className: "shot" }, picture, mayInspect && make("button", button)),
    make("div", { className: "fitted" }, caption),
  );
}

function cards(game, { moves, recap }) {
  const players = playersOf(game);
  const moveWith = (id) => moves.find((move) => move.id === id && move.pigs);
  const name = (seat) => make("bdi", {}, players[seat].name);
  const throwCard = (heading, move, outcome) => {
    const words = outcome
      ? [sentences(gettext("{throw}!", { throw: move.label }), outcome)]
      : withElements("{name}: {what}", { name: name(move.player), what: move.label });
    const points = !outcome && move.gain > 0 && `, ${move.gain}`;
    return card(heading, move, players[move.player], ...words, points);
  };
  const [last, best, loss] = [game.last_throw, moveWith(recap.best_throw), recap.worst_loss];
  const isDecisive = ["bust", "call_settled"].includes(game.moment?.kind);
  const lossCard = ({ move, player, points }) => {
    const words = moveWith(move).points
      ? withElements("{name} lost {points} on a Hog Call", { name: name(player), points })
      : withElements("{name} lost {points}", { name: name(player), points });
    return card(gettext("Worst loss"), moveWith(move), players[player], ...words);
  };
  return [
    last && throwCard(gettext("Last throw"), last, isDecisive && game.moment.text),
    best && throwCard(gettext("Best throw"), best),
    loss && lossCard(loss),
  ];
}

function drawRace() {
  const size = { width: race.clientWidth, height: race.clientHeight };
  const players = sheet && size.width ? playersOf(state.game) : null;
  redraw(race, [players, sheet, size], () => [players && raceChart(players, sheet.moves, size)]);
}

function draw() {
  redraw(byId("highlights"), [sheet, maySeePhotos(), isHost()], () =>
    sheet ? cards(state.game, sheet) : [],
  );
  drawRace();
}

async function load(wanted) {
  const answer = await ask("/api/sheet", undefined, { quietly: true });
  if (loadedFor !== wanted) return;
  if (!answer?.recap) {
    setTimeout(() => loadedFor === wanted && load(wanted), RETRY_MS);
    return;
  }
  sheet = answer;
  draw();
  fitToScreen();
}

new ResizeObserver(drawRace).observe(race);

export function showRecap({ revision, game }) {
  const isOver = Boolean(game?.winners.length);
  const wanted = isOver ? `${game.id} ${revision}` : null;
  byId("recap").hidden = !isOver;
  if (!isOver || !loadedFor?.startsWith(game.id)) sheet = null;
  if (isOver && wanted !== loadedFor) load(wanted);
  loadedFor = wanted;
  draw();
}
