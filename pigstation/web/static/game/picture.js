// The picture of the last throw, or the camera's view. A tap on it checks or changes the throw.

import { isHost, isTelevision } from "../me.js";
import { inspect, maySeePhotos } from "../score-sheet/inspect.js";
import { openPhoto } from "../score-sheet/photo.js";
import { pairPicture } from "../shared/chart.js";
import { byId, make, redraw, setText } from "../shared/dom.js";
import { gettext } from "../shared/language.js";
import { liveView } from "../shared/live.js";
import { state } from "../shared/station.js";

const BEFORE_ANY_THROW = { pigs: ["trotter", "snouter"], contact: "apart" };
const DRAWING_RATIO = 1.5;

const photo = byId("photo");
const closeUp = byId("close-up");
const showLive = liveView(photo);
/** The part of the photo to enlarge, as fractions of it, or null to show the whole. */
let enlarged = null;

function showPhoto(isShown) {
  photo.hidden = !isShown;
  closeUp.hidden = !isShown || !enlarged;
  byId("drawn").hidden = isShown;
  const [left, top, right, bottom] = enlarged ?? [0, 0, 1, 1];
  const ratio = (photo.naturalWidth * (right - left)) / (photo.naturalHeight * (bottom - top));
  byId("frame").style.setProperty("--ratio", isShown ? ratio : DRAWING_RATIO);
}

/** The photo, sized and moved so that only one part of it is inside its parent. */
function partOf(src, [left, top, right, bottom]) {
  const picture = make("img", { src, alt: gettext("A close-up of where the pigs are nearest") });
  picture.style.width = `${100 / (right - left)}%`;
  picture.style.height = `${100 / (bottom - top)}%`;
  picture.style.translate = `${-100 * left}% ${-100 * top}%`;
  return picture;
}

/** Whether one pig is on top of the other is easier to see in the whole photo. */
function showCloseUp(question, url) {
  const isWanted = url && question && question.guess.contact !== "piggyback";
  enlarged = isWanted ? (question.reading?.nearest ?? null) : null;
  redraw(closeUp, [enlarged && url], () => [enlarged && partOf(url, enlarged)]);
  showPhoto(!photo.hidden);
}

photo.onload = photo.onerror = ({ type }) => showPhoto(type === "load");

byId("check").onclick = () => {
  const { question } = state.station;
  if (question?.grave) openPhoto({ ...question, text: question.reason });
  else inspect(question ? state.station.strip.moves.at(-1) : state.game.last_throw);
};

function showStill(url) {
  if (!url) {
    photo.removeAttribute("src");
    showPhoto(false);
  } else if (photo.getAttribute("src") !== url) photo.src = url;
}

export function showPicture({ game, station }) {
  const { question, legal } = station;
  const uncounted = isHost() && !question ? station.uncounted : null;
  const last = uncounted ? null : game?.last_throw;
  const isPlaying = Boolean(game) && !game.winners.length;
  const wantsLive = isPlaying && !question && (station.rolling || !last);
  const isLive = wantsLive && isHost() && station.camera === "ready";
  const url = maySeePhotos() && (question ?? last)?.photo;
  const { pigs, contact } = question?.guess ?? uncounted ?? last ?? BEFORE_ANY_THROW;
  const seen = question && !question.has_guess ? pigs.slice(0, 1) : pigs;
  redraw(byId("drawn"), [seen, contact], () => [pairPicture({ pigs: seen, contact })]);
  showCloseUp(question, url);
  showLive(isLive);
  photo.alt = isLive ? gettext("The camera’s view") : gettext("The last throw");
  if (!isLive) showStill(url);

  const mayChange = last && isHost() && legal.correct;
  byId("check").hidden = isTelevision || isLive || !(url || mayChange);
  setText(byId("check-label"), url ? gettext("Look closer") : gettext("Change"));
}
