// What a tap on a throw of the game in play leads to.

import { isHost } from "../me.js";
import { byId } from "../shared/dom.js";
import { state } from "../shared/station.js";
import { openCorrections } from "./corrections.js";
import { openPhoto } from "./photo.js";

let gameId;

export const maySeePhotos = () => isHost() || state.station.public_photos;

export const mayCorrect = (move) =>
  isHost() && state.station.legal.correct && move.counts && !move.implied;

/** Shows the throw's photo. A throw that has none goes straight to its corrections. */
export function inspect(move) {
  const change = mayCorrect(move) && (() => openCorrections(move));
  if (move.photo && maySeePhotos()) openPhoto(move, change);
  else if (change) change();
}

/** Otherwise Change would correct the move with the same number in the new game. */
export function closePhotoOfOtherGame({ game }) {
  if (game?.id !== gameId) byId("throw-photo").close();
  gameId = game?.id;
}
