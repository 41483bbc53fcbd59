// Keeps the score on the screen. Where the browser does not allow that, it says once how to.

import { isTelevision } from "../me.js";
import { keepAwake } from "../shared/awake.js";
import { byId } from "../shared/dom.js";
import { kept } from "../shared/memory.js";

const told = kept("told-how-to-stay-awake", false);

byId("stay-awake-read").onclick = () => (byId("stay-awake").hidden = true);
keepAwake((isAwake) => {
  if (isAwake) byId("stay-awake").hidden = true;
  else if (!told.get() && !isTelevision) {
    byId("stay-awake").hidden = false;
    told.set(true);
  }
});
