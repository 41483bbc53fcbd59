// The list of tallies: starting, resuming, comparing, adding together and deleting them.

import { byId, make, redraw } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { dateOf } from "../shared/listing.js";
import { ask, newId } from "../shared/requests.js";
import { send, state } from "../shared/station.js";
import { throwsInWords } from "../shared/words.js";

const query = new URLSearchParams(location.search);

const andReturn = async (command) => (await send(command)) && location.assign("/tally");

byId("new-tally").onsubmit = async (event) => {
  event.preventDefault();
  const name = event.target.elements.title.value;
  if (await ask("/api/tallies", { id: newId(), name })) location.assign("/tally");
};

/** A button that puts a tally into the page's address, or takes it out again. */
function toggle(key, id, label) {
  const next = new URLSearchParams(query);
  const [was, isOn] = [query.getAll(key), query.getAll(key).includes(id)];
  const others = key === "add" ? was.filter((each) => each !== id) : [];
  // A tally cannot be compared with a sum that it is a part of.
  const opposite = key === "add" ? "compare" : "add";
  for (const each of [key, opposite]) next.delete(each);
  for (const each of query.getAll(opposite)) if (each !== id) next.append(opposite, each);
  for (const each of isOn ? others : [...others, id]) next.append(key, each);
  return make("button", { "aria-pressed": isOn, onclick: () => (location.search = next) }, label);
}

function row(tally, shownId) {
  const { id, name, throws } = tally;
  const isOther = shownId && id !== shownId;
  const about = [throwsInWords(throws), dateOf(tally)].filter(Boolean).join(" · ");
  const link = make("a", { href: `/tally?${new URLSearchParams({ id })}` }, make("bdi", {}, name));
  const remove = () =>
    confirm(gettext("Delete this tally and its photos for good?")) &&
    andReturn({ type: "delete", game: id });
  const resume = { onclick: () => andReturn({ type: "reopen", game: id }) };
  return make(
    "li",
    { className: "row" },
    make("div", {}, link, make("small", {}, about)),
    isOther && toggle("compare", id, gettext("Compare")),
    isOther && toggle("add", id, gettext("Add together")),
    id !== state.tally?.id && make("button", resume, gettext("Resume")),
    make("button", { onclick: remove }, gettext("Delete")),
  );
}

export async function listTallies(shownId) {
  const { tallies } = (await ask("/api/tallies")) ?? {};
  if (!tallies) return;
  const facts = [tallies, shownId, state.tally?.id];
  redraw(byId("stored"), facts, () => tallies.map((tally) => row(tally, shownId)));
}
