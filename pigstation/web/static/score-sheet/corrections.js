// Corrects a move. Each choice shows the totals that it would lead to, and one tap applies it.

import { nameTag, playersOf } from "../shared/badges.js";
import { pairPicture } from "../shared/chart.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make, posePicture, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send, state } from "../shared/station.js";
import { isolated } from "../shared/words.js";
import { correctionsOf } from "./correction-choices.js";

const dialog = byId("correction");
const place = byId("corrections");
const ANSWERS = ["answer", "no_throw"];
let gameId, questionId, offer, footer;
/** The revision that the totals on show were worked out for. A correction is only made to that. */
let previewed;

/** A line for each player whose total would change, and one for what would happen next. */
export function consequences(after) {
  const changes = playersOf(state.game).flatMap((now, seat) => {
    const { total, out } = after.players[seat] ?? now;
    const line = (text) =>
      make("small", { className: "change" }, nameTag(now), " ", make("span", {}, text));
    return [
      total !== now.total && line(`${now.total} → ${total}`),
      out !== now.out && line(out ? gettext("is out") : gettext("is back in")),
      after.passed_over.includes(seat) && line(gettext("misses a turn")),
    ];
  });
  return [...changes, make("small", {}, whatFollows(after))];
}

function whatFollows({ players, winners, current, turn_points: points }) {
  const nameOf = (seat) => isolated(players[seat].name);
  if (winners.length > 1) return gettext("{names} would win", { names: winners.map(nameOf) });
  if (winners.length) return gettext("{name} would win", { name: nameOf(winners[0]) });
  return gettext("{name} to throw, {points} at risk", { name: nameOf(current), points });
}

async function apply(command) {
  if (await send({ ...command, revision: previewed })) dialog.close();
}

function button({ label, makes, pose, pair, player, command, next, isChosen = false }, after) {
  if (after?.error && !pose && !isChosen) return null;
  let notes = [];
  if (after?.error) notes = [make("small", {}, isChosen ? gettext("As it is now") : after.message)];
  else if (after) notes = consequences(after);
  const onclick = () => (next ? show(next(), footer) : apply(command));
  return make(
    "button",
    { onclick, disabled: Boolean(after?.error), "aria-pressed": isChosen },
    pose && posePicture(pose),
    pair && pairPicture(pair),
    player && nameTag(player),
    label,
    makes && !after?.error && make("small", {}, gettext("Makes: {throw}", { throw: makes })),
    ...notes,
  );
}

async function preview() {
  const groups = offer;
  const all = groups.flatMap(([, choices]) => choices.flatMap((each) => each.command ?? []));
  const commands = all.filter(({ type }) => !ANSWERS.includes(type));
  const answer = await ask("/api/previews", commands, { mayRepeat: true });
  if (!answer || groups !== offer || answer.revision < previewed || !state.game) return;
  previewed = answer.revision;
  const draw = (choice) => button(choice, answer.previews[commands.indexOf(choice.command)]);
  redraw(place, [groups, answer.previews, state.game.players, Boolean(footer)], () => [
    ...groups.flatMap(([title, choices]) => [
      make("h3", {}, title),
      make("div", { className: "choices" }, ...choices.map(draw)),
    ]),
    footer,
  ]);
}

function show(groups, below = null) {
  [offer, footer] = [groups, below];
  preview();
}

/** What to do with the rest of the turn. The table will have done what comes first. */
const SWITCHES = {
  playOn: gettext("If the corrected throw scores, the same player throws on"),
  passOn: gettext("If this becomes a bust, the later throws go to the next player"),
};

function showFirstChoices(move, question, chosen) {
  const name = move.points ? !move.is_last_move && "passOn" : move.is_last_move && "playOn";
  const onchange = () => showFirstChoices(move, question, { ...chosen, [name]: !chosen[name] });
  const box = make("input", { type: "checkbox", checked: chosen[name], onchange });
  const label = move.pigs && name && make("label", {}, box, SWITCHES[name]);
  show(correctionsOf(move, state.game, question, chosen), label);
}

function open(title, question = null) {
  [gameId, questionId, previewed] = [state.game.id, question?.id, -1];
  byId("correction-title").textContent = title;
  redraw(place, null, () => []);
  openDialog(dialog);
}

export function openCorrections(move) {
  const { question } = state.station;
  const own = question && move.question === question.id ? question : null;
  open(move.text, own);
  showFirstChoices(move, own, { playOn: true, passOn: true });
}

/** The same dialog, for other commands that have a preview. */
export function openChoices(title, groups) {
  open(title);
  show(groups);
}

/** If play goes on while the dialog is open, its totals are worked out again. */
export function showCorrections({ revision, game, station }) {
  if (game?.id !== gameId || (questionId && questionId !== station.question?.id)) dialog.close();
  if (dialog.open && revision !== previewed) preview();
}
