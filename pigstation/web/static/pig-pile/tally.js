// The pigs won in each hand, and for a real deck the form that enters them.

import { gettext } from "../shared/language.js";
import { handsTable } from "./results.js";
import { isHost } from "../me.js";
import { sendToPile } from "./commands.js";
import { nameTag } from "../shared/badges.js";
import { byId, make, redraw } from "../shared/dom.js";
import { state } from "../shared/station.js";

const sendIfCurrent = (command) => sendToPile({ revision: state.revision, ...command });

function form(pile) {
  const [{ players }, number] = [pile, pile.hands_played + 1];
  const choice = (name, type) => (who, seat) =>
    make(
      "label",
      {},
      make("input", { type, name, value: seat, required: type === "radio" }),
      nameTag(who),
    );
  const question = (legend, name, type) =>
    make(
      "fieldset",
      { className: "row" },
      make("legend", {}, legend),
      ...players.map(choice(name, type)),
    );
  function onsubmit(event) {
    event.preventDefault();
    const answers = new FormData(event.target);
    const [[first], [second], named] = ["first", "second", "most"].map((name) =>
      answers.getAll(name).map(Number),
    );
    const most =
      players.length > 3
        ? named
        : [...players.keys()].filter((seat) => seat !== first && seat !== second);
    sendIfCurrent({ type: "score_hand", first, second, most });
  }
  return make(
    "form",
    { onsubmit },
    question(gettext("Who went out first?"), "first", "radio"),
    question(gettext("Who went out second?"), "second", "radio"),
    players.length > 3 &&
      question(gettext("Who had the most cards left? Tick all who tie."), "most", "checkbox"),
    make("button", { className: "go wide" }, gettext("Score hand {number}", { number })),
  );
}

export function showTally(pile) {
  const keeps = pile.real_deck && isHost();
  redraw(byId("tally"), [pile.id, pile.results, isHost()], () => {
    if (pile.deal) return [];
    const undo =
      keeps &&
      make(
        "button",
        { onclick: () => sendIfCurrent({ type: "undo" }) },
        gettext("Undo the last hand"),
      );
    return [
      keeps && !pile.winners.length && form(pile),
      pile.results.length && make("div", {}, handsTable(pile.players, pile.results), undo),
    ];
  });
}
