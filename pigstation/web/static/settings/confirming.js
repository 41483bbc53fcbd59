// A change that could cut this device off from the station is refused until it is confirmed.

import { confirmAfter } from "../shared/dialogs.js";
import { tell } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";

/** As `ask` does, but it puts the station's warning to the player, in the words of `reword`. */
export async function askConfirming(path, body, reword = (message) => message) {
  let refusal = { message: gettext("The station cannot be reached.") };
  const answer = await ask(path, body, { quietly: true, onRefusal: (why) => (refusal = why) });
  if (answer) return answer;
  if (refusal.error !== "confirm") tell("problem", refusal.message);
  else if (confirmAfter(reword(refusal.message), gettext("Go ahead?")))
    return ask(`${path}?confirm=1`, body);
  return null;
}
