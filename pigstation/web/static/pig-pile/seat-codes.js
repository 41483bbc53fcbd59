// The codes that a host's page shows for the free seats.

import { qrCode } from "../pairing/qr.js";
import { make, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";

const RENEW_MS = 3000;

/**
 * An element that shows a working code for as long as it is on the page. The station gives every
 * page the same code, until it is used or the station restarts.
 */
export function seatCode(seat) {
  const place = make("div", { className: "seat-code" });

  async function renew() {
    const options = { mayRepeat: true, quietly: true };
    const answer = await ask("/api/invitations", { player: seat, reuse: true }, options);
    if (answer) {
      const link = make("a", { href: answer.link }, gettext("Code {code}", answer));
      redraw(place, answer.link, () => [qrCode(answer.qr), link]);
    }
    setTimeout(() => place.isConnected && renew(), RENEW_MS);
  }

  renew();
  return place;
}
