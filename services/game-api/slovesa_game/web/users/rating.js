import { el } from "../ui/dom.js";

/** @param {number} change */
export const ratingChange = (change) =>
  el("span", { class: change < 0 ? "better" : "praise" }, change < 0 ? `−${-change}` : `+${change}`);
