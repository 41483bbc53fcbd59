// Ends a game early, as at bedtime.

import { openChoices } from "../score-sheet/corrections.js";
import { byId } from "../shared/dom.js";
import { gettext } from "../shared/language.js";

const CHOICES = [
  { label: gettext("Now"), command: { type: "finish" } },
  { label: gettext("After this round"), command: { type: "finish", after_round: true } },
];

byId("open-finish").onclick = () =>
  openChoices(gettext("Finish the game"), [
    [gettext("The highest total wins. When should it end?"), CHOICES],
  ]);
