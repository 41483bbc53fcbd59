// The QR code that makes a phone the camera, and what to try if no phone comes.

import { make, redraw } from "../shared/dom.js";
import { gettext, withElements } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { qrCode } from "./qr.js";

const RENEW_MS = 3000; // A code works once, so a spent one has to be replaced.
const PATIENCE_MS = 20000;
const ONLY_THIS_MACHINE = gettext(
  "No phone can reach this station. Connect it to the Wi-Fi, and under Settings, let any device " +
    "on the network open it.",
);
const FIREWALL = gettext(
  "No phone yet? It must be on the same Wi-Fi, and not a guest network or a VPN. Allow Python " +
    "through this machine’s firewall. On Windows, also set the network to Private.",
);

const addressOf = (link) => link.split("#")[0];

/** Returns a function that turns the code in `element` on and off. */
export function phoneCode(element, heading) {
  let [shownAt, timer, invitation, chosen] = [null, null, null, 0];

  function choose(number) {
    chosen = number;
    show();
  }

  function help(links) {
    const label = (link) => gettext("Try {address}", { address: new URL(link).host });
    const offer = ({ link }, at) =>
      at !== chosen && make("button", { onclick: () => choose(at) }, label(link));
    return [make("p", {}, FIREWALL), make("div", { className: "row" }, ...links.map(offer))];
  }

  function show() {
    const { code, others, is_reachable: isReachable } = invitation;
    const links = [invitation, ...others];
    const { link, qr } = links[chosen] ?? invitation;
    const isLate = performance.now() - shownAt > PATIENCE_MS;
    const address = make("a", { href: link }, addressOf(link));
    redraw(element, [link, isLate, links.length], () => [
      qrCode(qr),
      make(
        "div",
        {},
        make("strong", {}, heading),
        make(
          "p",
          {},
          ...withElements("Or open {address} on it, and type {code}.", { address, code }),
        ),
        ...(isReachable ? (isLate ? help(links) : []) : [make("p", {}, ONLY_THIS_MACHINE)]),
      ),
    ]);
  }

  async function renew() {
    const body = { page: "phone", reuse: true };
    const answer = await ask("/api/invitations", body, { quietly: true, mayRepeat: true });
    if (!answer || shownAt === null) return;
    invitation = answer;
    show();
    element.hidden = false;
  }

  return (isWanted) => {
    if (isWanted === (shownAt !== null)) return;
    clearInterval(timer);
    shownAt = isWanted ? performance.now() : null;
    element.hidden = true;
    if (!isWanted) return;
    timer = setInterval(renew, RENEW_MS);
    renew();
  };
}
