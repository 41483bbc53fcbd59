// The banners: how the camera is, and what else has gone wrong.

import { isHost } from "../me.js";
import { phoneCode } from "../pairing/phone-code.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { send } from "../shared/station.js";
import { sentences } from "../shared/words.js";

const showPhoneCode = phoneCode(
  byId("phone-code"),
  gettext("Scan this with the phone that is the camera. You can score by hand meanwhile."),
);

const dismiss = (label) =>
  make("button", { className: "for-hosts", onclick: () => send({ type: "dismiss" }) }, label);
const banner = (...parts) => make("p", { className: "banner warning" }, ...parts);

function adviceBanner({ code, message }) {
  if (code !== "view_changed") return banner(message);
  const check = make("a", { className: "button for-hosts", href: "/setup" }, gettext("Check it"));
  return banner(message, check, dismiss(gettext("It is fine")));
}

export function showWarnings({ station, pig_pile: pile }) {
  const { troubles, camera_advice: advice } = station;
  const isPhone = station.camera_name === "phone";
  const needsCode = isPhone && station.camera !== "ready" && isHost() && !pile;
  showPhoneCode(needsCode);
  byId("virtual").hidden = !station.virtual;
  byId("fault").hidden = station.camera !== "failed" || needsCode;
  byId("fault").classList.toggle("bad", !isPhone);
  setText(
    byId("fault"),
    sentences(station.camera_fault, gettext("You can score by hand meanwhile.")),
  );
  redraw(byId("warnings"), [troubles, advice], () => [
    advice && adviceBanner(advice),
    troubles.length && banner(troubles.join("\n"), dismiss(gettext("OK"))),
  ]);
}
