// For a host: invites other devices, and revokes them.

import { learnRole } from "../me.js";
import { gettext, ngettext, withElements } from "../shared/language.js";
import { qrCode } from "./qr.js";
import { badgeOf, playersOf } from "../shared/badges.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make, redraw } from "../shared/dom.js";
import { ask } from "../shared/requests.js";
import { state } from "../shared/station.js";

const dialog = byId("devices");
const CHECK_MS = 1000;
let known = [];
let timer;

const seatOf = (name) => gettext("{name}’s seat", { name });

async function invite(player) {
  const answer = await ask("/api/invitations", { player });
  if (!answer) return;
  const { code, link, qr, seconds } = answer;
  const address = make("a", { href: link }, link.split("#")[0]);
  const limit = ngettext(
    "It works once, within {count} minute.",
    "It works once, within {count} minutes.",
    seconds / 60,
  );
  byId("invitation").replaceChildren(
    qrCode(qr),
    make(
      "div",
      {},
      make("h3", {}, answer.player ? seatOf(answer.player) : gettext("Another host")),
      make("p", {}, ...withElements("Scan this, or open {address} and type", { address })),
      make("p", { className: "code" }, `${code.slice(0, 3)} ${code.slice(3)}`),
      make("small", {}, limit),
    ),
  );
}

function seatButton(player, seat) {
  const name = make("bdi", {}, player.name);
  const words = make("span", {}, ...withElements("{name}’s seat", { name }));
  const properties = { className: "name-tag", onclick: () => invite(seat) };
  return make("button", properties, badgeOf(player), words);
}

function row({ id, label, player, is_me }) {
  const revoke = async () => {
    list(await ask(`/api/devices/${id}`, undefined, { method: "DELETE" }));
    if (is_me) learnRole().then(() => dialog.close());
  };
  const what = make(
    "span",
    {},
    make("bdi", {}, player ? seatOf(player) : gettext("Host")),
    " ",
    make("small", {}, is_me ? gettext("This device") : label),
  );
  return make("li", {}, what, make("button", { onclick: revoke }, gettext("Revoke")));
}

function list(answer) {
  if (!answer) return;
  if (answer.devices.some(({ id }) => !known.includes(id))) byId("invitation").replaceChildren();
  known = answer.devices.map(({ id }) => id);
  redraw(byId("paired"), answer.devices, () =>
    known.length ? answer.devices.map(row) : [make("li", {}, gettext("None yet."))],
  );
}

async function keepListing() {
  clearTimeout(timer);
  list(await ask("/api/devices"));
  if (dialog.open) timer = setTimeout(keepListing, CHECK_MS);
}

byId("open-devices").onclick = async () => {
  byId("invitation").replaceChildren();
  openDialog(dialog);
  await keepListing();
  const players = state.game ? playersOf(state.game) : (state.pig_pile?.players ?? []);
  byId("invite").replaceChildren(
    ...players.map(seatButton),
    make("button", { onclick: () => invite(null) }, gettext("Another host")),
  );
};
