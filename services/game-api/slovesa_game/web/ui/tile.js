import { t } from "../strings/index.js";
import { el } from "./dom.js";

/** A star that has not been played has no letter, and Balda has no values. @param {TileFace} tile */
export function tileFace({ letter, value, star }) {
  return el(
    "span",
    { class: "tile", "aria-hidden": true },
    el("b", {}, letter || "★"),
    " ",
    letter && star && el("i", {}, "★"),
    value !== undefined && el("small", {}, value),
  );
}

/** The same in words, for a screen reader. @param {TileFace} tile */
export const tileLabel = ({ letter, value, star }) =>
  [letter?.toUpperCase(), star && t.star, value !== undefined && t.points(value)].filter(Boolean).join(", ");
