// The fields in which a table's final scores are typed.

import { byId, make } from "../shared/dom.js";

const MAX_SCORE = 9999;

export function showScoreFields({ players, scores }) {
  const field = (name, at) => {
    const limits = { min: 0, max: MAX_SCORE, required: true, value: scores?.[at] ?? "" };
    const input = make("input", { type: "number", inputMode: "numeric", ...limits });
    return make("label", {}, make("bdi", {}, name), input);
  };
  byId("scores").replaceChildren(...players.map(field));
}

export const scoreFields = () => [...byId("scores").querySelectorAll("input")];

export const typedScores = () => scoreFields().map((field) => field.valueAsNumber);
