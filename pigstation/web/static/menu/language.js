// Chooses the table's language. Every page then loads again.

import { byId } from "../shared/dom.js";
import { code } from "../shared/language.js";
import { ask } from "../shared/requests.js";

byId("language").onchange = async ({ target }) => {
  if (!(await ask("/api/settings", { web: { language: target.value } }))) target.value = code;
};
