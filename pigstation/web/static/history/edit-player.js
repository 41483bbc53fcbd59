// Renaming, merging and hiding a player. The station says what each would do, before it is done.

import { openDialog } from "../shared/dialogs.js";
import { byId, make } from "../shared/dom.js";
import { tell } from "../shared/events.js";
import { gettext } from "../shared/language.js";
import { ask } from "../shared/requests.js";
import { send } from "../shared/station.js";
import { isolated } from "../shared/words.js";

const dialog = byId("effect");

async function propose(label, command, onDone) {
  tell("problem", "");
  const effect = await ask("/api/roster/preview", command);
  if (!effect) return;
  byId("effect-words").textContent = effect.message;
  byId("do-it").textContent = label;
  byId("do-it").onclick = async () => {
    if (!(await send(command))) return;
    dialog.close();
    onDone();
  };
  openDialog(dialog);
}

function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

/** After a change, `show` is given the name of the player to show. */
export async function offerEdits({ name, hidden, merged, former_names }, show) {
  const [{ to }, { into }] = [byId("rename").elements, byId("merge").elements];
  const edit = (label, type, fields, next = name) =>
    propose(label, { type, name, ...fields }, () => show(next));
  const { players = [] } = (await ask("/api/roster")) ?? {};
  const others = players.map((player) => player.name).filter((other) => other !== name);
  others.sort((a, b) => a.localeCompare(b));

  to.value = name;
  onSubmit(byId("rename"), () =>
    edit(gettext("Rename"), "rename_player", { to: to.value }, to.value),
  );
  into.replaceChildren(
    new Option(gettext("Choose…"), ""),
    ...others.map((each) => new Option(each, each)),
  );
  byId("merge").hidden = !others.length;
  onSubmit(byId("merge"), () =>
    edit(gettext("Merge"), "merge_players", { into: into.value }, into.value),
  );
  const hiding = hidden ? gettext("Show again") : gettext("Hide");
  byId("hide").textContent = hiding;
  byId("hide").onclick = () => edit(hiding, "hide_player", { hidden: !hidden });
  const undoButton = (part) => {
    const onclick = () => edit(gettext("Undo the merge"), "unmerge_player", { name: part });
    return make(
      "button",
      { onclick },
      gettext("Undo the merge of {name}", { name: isolated(part) }),
    );
  };
  const removeButton = (former) => {
    const onclick = () => edit(gettext("Remove the name"), "remove_name", { name: former });
    return make(
      "button",
      { onclick },
      gettext("Remove the name {name}", { name: isolated(former) }),
    );
  };
  byId("merged").replaceChildren(...merged.map(undoButton), ...former_names.map(removeButton));
}
