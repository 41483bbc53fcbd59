// The hall of fame.

import { isHost, learnRole } from "../me.js";
import { colourAs, nameTag } from "../shared/badges.js";
import { throwPicture } from "../shared/chart.js";
import { byId, make } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { dateOf } from "../shared/listing.js";
import { ask } from "../shared/requests.js";
import { pointsInWords } from "../shared/words.js";
import "./page.js";

const list = byId("famous");

function card(famous) {
  const { label, points, one_in, played } = famous;
  const item = make(
    "li",
    {},
    throwPicture(famous, isHost()),
    make("h3", {}, label),
    nameTag(famous),
    make(
      "p",
      {},
      gettext("{points}, 1 in {tries}", { points: pointsInWords(points), tries: one_in }),
    ),
    make("small", {}, dateOf({ started: played })),
  );
  colourAs(item, famous.badge && famous);
  return item;
}

async function showMore() {
  const skip = list.children.length;
  const page = await ask(`/api/hall-of-fame?skip=${skip}`);
  if (!page || skip !== list.children.length) return;
  list.append(...page.throws.map(card));
  byId("no-throws").hidden = list.children.length > 0;
  byId("more").hidden = !page.more;
}

byId("more").onclick = showMore;
learnRole().then(showMore);
