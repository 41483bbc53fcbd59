// What the last move meant, in the colour of the player who made it. It stays until the next move.

import { isHost, mayMove } from "../me.js";
import { openNewGame } from "../new-game/form.js";
import { badgeOf, colourAs, icon, nameTag, playersOf } from "../shared/badges.js";
import { chart } from "../shared/chart.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext, withElements } from "../shared/language.js";
import { send } from "../shared/station.js";
import { signed } from "../shared/words.js";

const title = (text) => make("h3", {}, text);
const threw = ({ name }) =>
  make("p", {}, ...withElements("{name} threw", { name: make("bdi", {}, name) }));
const hostButton = (label, onclick) =>
  isHost() && make("button", { className: "go", onclick }, label);

/** Points gained or lost, beside the badge of whose they are. */
function swing(player, points, isNamed = false) {
  return make(
    "span",
    { className: points < 0 ? "swing loss" : "swing" },
    badgeOf(player),
    make("bdi", { className: isNamed ? "whose" : "unseen" }, `${player.name} `),
    make("b", {}, signed(points)),
  );
}

/** Keeps a number from being left on a line by itself. */
const withNumbersJoined = (text) => text.replace(/ (?=\d)/g, "\u00a0");

function momentParts(game) {
  const [{ moment, last_throw: last }, players] = [game, playersOf(game)];
  const isCall = moment.kind === "call_settled";
  const swings = moment.swings.map(({ player, points }) => swing(players[player], points, isCall));
  const leader = players[moment.new_leader];
  const isThrow = last?.is_last_move;
  const name = make("bdi", {}, players[moment.player].name);
  const called = () =>
    last.called.is_right
      ? withElements("{name} called it right", { name })
      : withElements("{name} called it wrong", { name });
  const lead = () => withElements("{name} takes the lead!", { name: nameTag(leader) });
  return [
    moment.kind === "score" && threw(players[moment.player]),
    title(moment.title),
    isCall && make("p", {}, ...called()),
    make(
      "p",
      { className: "swings" },
      ...(swings.length ? swings : [badgeOf(players[moment.player])]),
    ),
    !isCall && moment.text && make("p", { className: "in-words" }, withNumbersJoined(moment.text)),
    leader && make("p", { className: "news" }, icon("crown"), ...lead()),
    moment.starts_final_round &&
      make("p", { className: "news" }, gettext("This is the final round!")),
    isThrow &&
      last.source === "bot" &&
      make("small", {}, gettext("The computer throws imaginary pigs")),
    isThrow && !last.toss_seen && make("small", {}, gettext("Counted as they lay")),
  ];
}

function questionParts({ reason, guess, has_guess, seen_pose }) {
  return [
    title(reason),
    seen_pose &&
      make("p", {}, gettext("The pig in view: {pose}", { pose: chart.poses[seen_pose] })),
    !isHost() &&
      has_guess &&
      make("p", {}, gettext("It looks like: {throw}", { throw: guess.label })),
  ];
}

/** Play goes on past this question, so it looks like any other throw. */
function guessSubject(game, question) {
  const [player, { label, points }] = [playersOf(game)[game.current], question.guess];
  const parts = () => [
    threw(player),
    title(gettext("{throw}?", { throw: label })),
    make("p", { className: "swings" }, swing(player, points)),
    isHost() && make("small", {}, gettext("Play on, or tap the throw to change it")),
  ];
  return { kind: "score", player, facts: question, parts };
}

function promptOf(station) {
  if (!mayMove() || !station.legal.roll) return gettext("No throws yet");
  if (station.virtual)
    return station.rolling ? gettext("Tossing…") : gettext("Press ROLL to toss the pigs");
  if (station.camera !== "ready") return gettext("Toss the pigs, then tap how they landed");
  return station.require_roll && !station.rolling
    ? gettext("Press ROLL, then toss")
    : gettext("Toss the pigs!");
}

/** What the scene is about: its `kind`, the `facts` that it is drawn from, and its `parts`. */
function subjectOf(game, station, tally) {
  const { question } = station;
  const plain = (text, ...rest) => ({ kind: "", facts: text, parts: () => [title(text), ...rest] });
  if (tally) {
    const link = make("a", { className: "button go", href: "/tally" }, gettext("Show the tally"));
    return plain(tally.name, link);
  }
  if (!game) return plain(gettext("Pass the Pigs"), hostButton(gettext("New game"), openNewGame));
  if (question && !question.grave) return guessSubject(game, question);
  if (question) return { kind: "question", facts: question, parts: () => questionParts(question) };
  if (station.in_workshop)
    return plain(gettext("Paused while the station is set up, taught or checked"));
  if (station.paused) {
    return plain(
      gettext("Paused"),
      hostButton(gettext("Resume"), () => send({ type: "resume" })),
    );
  }
  if (station.claim) {
    const player = playersOf(game)[station.claim.player];
    const who = withElements("{name} is making a Hog Call.", { name: nameTag(player) });
    const parts = () => [title(gettext("Sooee!")), make("p", {}, ...who)];
    return { kind: "claim", player, facts: ["claim", player], parts };
  }
  if (station.uncounted && isHost()) {
    return plain(station.uncounted.label, make("p", {}, gettext("On the mat, and not counted")));
  }
  if (!game.moment) return plain(promptOf(station));
  return {
    kind: game.moment.kind,
    player: playersOf(game)[game.moment.player],
    facts: [game.id, game.moment, game.last_throw],
    parts: () => momentParts(game),
  };
}

export function showMoment({ game, tally, station }) {
  const { kind, player, facts, parts } = subjectOf(game, station, tally);
  byId("scene").hidden = Boolean(game?.winners.length);
  byId("pigs").dataset.moment = kind;
  byId("pigs").toggleAttribute("data-blocked", Boolean(station.question?.grave));
  colourAs(byId("scene"), player);
  redraw(byId("moment"), [facts, isHost()], parts);
}
