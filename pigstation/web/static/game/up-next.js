// During an evening: which table comes to the camera next, and the one tap that starts it.

import { isHost, isTelevision } from "../me.js";
import { byId, make, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { send } from "../shared/station.js";
import { isolated } from "../shared/words.js";
import { takeTheVoice } from "../sound/voice.js";

async function play({ round, table }) {
  await takeTheVoice();
  send({ type: "play_table", round, table });
}

function parts({ name, up_next: next }) {
  const link = make("a", { className: "button", href: "/evening" }, make("bdi", {}, name));
  if (!next) return [link];
  const words = gettext("Up next: {names}", { names: next.players.map(isolated) });
  const start = { className: "go", onclick: () => play(next) };
  return [isHost() ? make("button", start, words) : words, link];
}

export function showUpNext({ game, pig_pile, evening }) {
  const isPlaying = (game ?? pig_pile)?.winners.length === 0;
  const isShown = Boolean(evening) && !isPlaying && !isTelevision;
  byId("up-next").hidden = !isShown;
  byId("rematch").hidden = Boolean(evening?.up_next);
  redraw(byId("up-next"), [isShown, evening, isHost()], () => (isShown ? parts(evening) : []));
}
