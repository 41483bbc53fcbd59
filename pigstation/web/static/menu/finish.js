// Ends a game early, as at bedtime.

import { openChoices } from "../score-sheet/corrections.js";
import { byId } from "../shared/dom.js";

const CHOICES = [
  { label: "Now", command: { type: "finish" } },
  { label: "When everyone has had as many turns", command: { type: "finish", after_round: true } },
];

byId("open-finish").onclick = () =>
  openChoices("Finish the game", [["The highest total wins. When should it end?", CHOICES]]);
