// The new-game form's list of players.

import { BADGE_NAMES, badgeOf } from "../shared/badges.js";
import { chart } from "../shared/chart.js";
import { byId, redraw, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { pickBadge } from "./badge-picker.js";
import {
  faceButton,
  fetchRoster,
  guestOnRoster,
  identify,
  meansSomeoneElse,
  twiceSeated,
} from "./roster.js";

const TYPING_MS = 400;
/** Marks a badge that was picked for a seat before any name was typed in it. No name is blank. */
const ANYONE = " ";

const list = byId("seats");
const withHeadStarts = byId("with-head-starts");
let typing;
let roster = [];
/** Who each name in a seat turned out to be on the roster. */
const people = new Map();
let [fewest, most] = [0, 0];

const rows = () => [...list.children];
const field = (row, name) => row.querySelector(`[name=${name}]`);
const nameIn = (row) => field(row, "player").value.trim();
const badgeIn = (row) => field(row, "badge").value;
const isGuest = (row) => Boolean(row.querySelector(".guest"));
const isMember = (row) => nameIn(row) && !isGuest(row) && !field(row, "level");
const personIn = (row) => (isMember(row) ? (people.get(nameIn(row)) ?? nameIn(row)) : null);

/** Each filled seat. `level` is the computer's, and `headStart` is a field, if it is in use. */
export const seated = () =>
  rows()
    .filter(nameIn)
    .map((row) => ({
      name: nameIn(row),
      badge: badgeIn(row),
      starts: field(row, "first").checked,
      level: field(row, "level")?.value,
      guest: isGuest(row),
      headStart: withHeadStarts.checked ? field(row, "head_start") : null,
    }));

function labelRow(row, at) {
  const [number, badge] = [at + 1, badgeIn(row)];
  const labels = {
    player: gettext("Player {number}", { number }),
    badge: gettext("Badge of player {number}: {badge}", { number, badge: BADGE_NAMES[badge] }),
    head_start: gettext("Head start of player {number}", { number }),
    up: gettext("Move player {number} up", { number }),
    remove: gettext("Remove player {number}", { number }),
  };
  for (const [name, text] of Object.entries(labels)) {
    field(row, name).setAttribute("aria-label", text);
  }
  field(row, "player").placeholder = isGuest(row) ? gettext("Guest’s name") : labels.player;
  field(row, "up").disabled = at === 0;
  row.querySelector(".head-start").hidden = !withHeadStarts.checked;
  redraw(field(row, "badge"), badge, () => [badgeOf({ badge })]);
}

function refresh() {
  rows().forEach(labelRow);
  if (list.firstChild && !list.querySelector("[name=first]:checked")) {
    field(list.firstChild, "first").checked = true;
  }
  const isFull = seated().length >= most;
  byId("add-seat").disabled = byId("add-guest").disabled = rows().length >= most;
  byId("add-bot").disabled = isFull;
  const faces = roster.filter(({ hidden }) => !hidden);
  redraw(byId("roster"), faces, () =>
    faces.map((player) => faceButton(player, { onclick: () => toggle(player) })),
  );
  faces.forEach(({ name }, at) => {
    const [face, isSeated] = [byId("roster").children[at], rows().map(personIn).includes(name)];
    face.setAttribute("aria-pressed", isSeated);
    face.disabled = isFull && !isSeated;
  });
}

/** A tap on a face seats that player, and another tap takes them away. */
function toggle(player) {
  const row = rows().find((each) => personIn(each) === player.name);
  if (row) row.remove();
  else fillSeat(player);
  allowSeats(fewest, most);
  checkNames();
}

const hasPicked = (row) => [ANYONE, nameIn(row)].includes(row.dataset.picked);

/**
 * A badge belongs to a person, not to a seat. Unless one was picked for them here, each member gets
 * their own, and a newcomer gets one that is nobody's.
 */
function dealBadges(members, found) {
  const isNobodys = (badge) => roster.every((player) => player.badge !== badge);
  const settled = rows().filter(hasPicked);
  const isFree = (badge) => !settled.map(badgeIn).includes(badge);
  members.forEach((row, at) => {
    const own = found[at].person?.badge;
    if (!own || hasPicked(row) || !isFree(own)) return;
    giveBadge(row, own);
    settled.push(row);
  });
  for (const row of members.filter((each) => !settled.includes(each))) {
    const spare = chart.badges.find(
      (each) => isNobodys(each) && !rows().map(badgeIn).includes(each),
    );
    if (spare && !isNobodys(badgeIn(row))) giveBadge(row, spare);
  }
}

/**
 * Asks the station who the names are, and returns a warning if a record would come out wrong.
 * With `respell`, the others' names are put as their owners chose to spell them.
 */
export async function checkNames({ respell = false } = {}) {
  const members = rows().filter(isMember);
  const names = members.map(nameIn);
  const guests = rows().filter(isGuest).map(nameIn);
  const [found, visiting] = await Promise.all([identify(names), identify(guests)]);
  if (`${rows().filter(isMember).map(nameIn)}` !== `${names}`) return checkNames({ respell });
  const second = found.findIndex(({ sameAs }, at) => sameAs !== at && names[sameAs] !== names[at]);
  found.forEach(({ person, sameAs }, at) => {
    people.set(names[at], person?.name);
    const isAlone = found.filter((other) => other.sameAs === sameAs).length === 1;
    if (respell && person && isAlone) field(members[at], "player").value = person.name;
  });
  dealBadges(members, found);
  const renamed = respell ? -1 : found.findIndex(({ isOtherName }) => isOtherName);
  const known = visiting.find(({ person }) => person)?.person;
  let warning = known ? guestOnRoster(known.name) : "";
  if (renamed >= 0) warning = meansSomeoneElse(names[renamed], found[renamed].person.name);
  if (second >= 0) warning = twiceSeated(names[found[second].sameAs], names[second]);
  setText(byId("same-person"), warning);
  refresh();
  return warning;
}

/** If another seat has that badge, the two swap. */
function giveBadge(row, badge) {
  const owner = rows().find((each) => badgeIn(each) === badge);
  if (owner) field(owner, "badge").value = badgeIn(row);
  field(row, "badge").value = badge;
  refresh();
}

/** The new seat goes last, unless it is `replacing` one. */
function addSeat({ name = "", level, guest, badge, head_start } = {}, replacing = null) {
  const row = byId("seat").content.firstElementChild.cloneNode(true);
  if (replacing) replacing.replaceWith(row);
  else list.append(row);
  const isNobodys = (each) => roster.every((player) => player.badge !== each);
  const isFree = (each) => each && !rows().map(badgeIn).includes(each);
  field(row, "badge").value = [badge, ...chart.badges.filter(isNobodys), ...chart.badges].find(
    isFree,
  );
  field(row, "player").value = name;
  field(row, "head_start").value = head_start || "";
  if (level) field(row, "level").value = level;
  else row.querySelectorAll(".computer").forEach((part) => part.remove());
  if (!guest) row.querySelector(".guest").remove();
  field(row, "badge").onclick = () =>
    pickBadge(badgeIn(row), (picked) => {
      row.dataset.picked = nameIn(row) || ANYONE;
      giveBadge(row, picked);
    });
  field(row, "up").onclick = () => {
    row.after(row.previousElementSibling);
    refresh();
  };
  field(row, "remove").onclick = () => {
    row.remove();
    refresh();
    checkNames();
  };
  refresh();
  return row;
}

/** A person takes the first empty seat, and the computer the last. */
function fillSeat(player) {
  const empty = rows().filter((row) => !nameIn(row) && !isGuest(row));
  const row = addSeat(player, empty.at(player.level ? -1 : 0));
  const isSpare = !seated().some(({ badge }) => badge === player.badge);
  if (player.badge && isSpare) giveBadge(row, player.badge);
}

/** Its name is stored with the game, like any other, so it is not translated. */
export function addComputer() {
  const names = seated().map(({ name }) => name);
  let name = "Computer";
  for (let number = 2; names.includes(name); number++) name = `Computer ${number}`;
  fillSeat({ name, level: "easy" });
}

byId("add-seat").onclick = () => field(addSeat(), "player").focus();
byId("add-guest").onclick = () => field(addSeat({ guest: true }), "player").focus();
byId("add-bot").onclick = addComputer;
list.oninput = withHeadStarts.onchange = refresh;
list.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(checkNames, TYPING_MS);
});

export function allowSeats(least, atMost) {
  [fewest, most] = [least, atMost];
  while (rows().length < least) addSeat();
  refresh();
}

export function setSeats(players) {
  list.replaceChildren();
  withHeadStarts.checked = players.some(({ head_start }) => head_start);
  for (const player of players) addSeat(player);
}

export async function offerRoster() {
  roster = await fetchRoster();
  // An empty seat should not offer a newcomer someone else's badge.
  for (const row of rows().filter((each) => !nameIn(each))) {
    const taken = [...roster.map(({ badge }) => badge), ...rows().map(badgeIn)];
    const spare = chart.badges.find((badge) => !taken.includes(badge));
    if (spare && roster.some(({ badge }) => badge === badgeIn(row))) giveBadge(row, spare);
  }
  refresh();
  await checkNames({ respell: true });
}
