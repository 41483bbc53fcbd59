// A player joins, misses a turn, has their total set, or leaves.

import { faceButton, fetchRoster, identify, twiceSeated } from "../new-game/roster.js";
import { nameTag, playersOf } from "../shared/badges.js";
import { confirmAfter, openDialog } from "../shared/dialogs.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { send, sendIfCurrent, state } from "../shared/station.js";
import { isolated } from "../shared/words.js";
import { openSetTotal } from "./set-total.js";

const dialog = byId("seating");
const form = dialog.querySelector("form");
let absent = [];

const namesOf = ({ players }) => players.map(({ name }) => name);

async function offerFaces() {
  const [roster, seated] = await Promise.all([fetchRoster(), identify(namesOf(state.game))]);
  absent = roster.filter(
    ({ name, hidden }) => !hidden && seated.every(({ person }) => person?.name !== name),
  );
  showSeating(state);
}

async function join(name, guest = false) {
  const hasJoined = await send({ type: "join", name, guest });
  if (hasJoined) offerFaces();
  return hasJoined;
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const [typed, isGuest] = [form.elements.player.value.trim(), form.elements.guest.checked];
  const names = [...namesOf(state.game), typed];
  const { person, sameAs } = (await identify(names)).at(-1);
  const isTwice = sameAs < names.length - 1 && !isGuest;
  if (isTwice && names[sameAs] !== typed) {
    if (!confirmAfter(twiceSeated(names[sameAs], typed), gettext("Join anyway?"))) return;
  }
  if (await join(isGuest || isTwice ? typed : (person?.name ?? typed), isGuest)) form.reset();
};

byId("open-seating").onclick = () => {
  openDialog(dialog);
  offerFaces();
};

function row(player, seat, isThrowing) {
  const { name, out } = player;
  const skip = {
    "aria-label": gettext("Skip this turn of {name}", { name }),
    onclick: () => sendIfCurrent({ type: "skip" }),
  };
  const leave = {
    "aria-label": gettext("Leave: {name}", { name }),
    onclick: () =>
      confirm(gettext("Take {name} out of this game?", { name: isolated(name) })) &&
      send({ type: "leave", player: seat }),
  };
  const total = {
    "aria-label": gettext("Set the total of {name}", { name }),
    onclick: () => openSetTotal(seat, player),
  };
  return make(
    "li",
    {},
    nameTag(player),
    isThrowing && make("button", skip, gettext("Skip this turn")),
    !out && make("button", total, gettext("Set total")),
    out ? make("small", {}, gettext("Out")) : make("button", leave, gettext("Leave")),
  );
}

export function showSeating({ game }) {
  const playing = Boolean(game && !game.winners.length);
  byId("open-seating").disabled = !playing;
  if (!playing) return dialog.close();
  redraw(byId("seated"), [game.id, game.players, game.current], () =>
    playersOf(game).map((each, seat) => row(each, seat, seat === game.current)),
  );
  redraw(byId("joiners"), absent, () =>
    absent.map((player) => faceButton(player, { onclick: () => join(player.name) })),
  );
}
