// Lets a player choose their badge.

import { BADGE_NAMES, badgeOf } from "../shared/badges.js";
import { chart } from "../shared/chart.js";
import { openDialog } from "../shared/dialogs.js";
import { byId, make } from "../shared/dom.js";

const dialog = byId("badge-picker");

export function pickBadge(current, onPicked) {
  const button = (badge) => {
    const onclick = () => {
      dialog.close();
      onPicked(badge);
    };
    const properties = {
      onclick,
      "aria-label": BADGE_NAMES[badge],
      "aria-pressed": badge === current,
    };
    return make("button", properties, badgeOf({ badge }));
  };
  byId("badge-choices").replaceChildren(...chart.badges.map(button));
  openDialog(dialog);
}
