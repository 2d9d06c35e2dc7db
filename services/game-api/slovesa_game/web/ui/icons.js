import { button, el, svg } from "./dom.js";

const PATHS = {
  clear: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  exchange: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 17.5v.1M12 2a10 10 0 1 0 .01 0",
  hint: "M10 21h4M9 17v-1.5a6.5 6.5 0 1 1 6 0V17z",
  pass: "M6 5l9 7-9 7zM19 5v14",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  shuffle: "M3 7h4l8 10h6M3 17h4l8-10h6M18 4l3 3-3 3M18 14l3 3-3 3",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));

/** A small button with its label under an icon. */
export const tool = (name, label, onPress) => button({ class: "tool" }, onPress, icon(name), el("span", {}, label));
