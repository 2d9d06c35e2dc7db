import { HOME } from "../state/routes.js";
import { t } from "../strings/index.js";
import { el } from "./dom.js";

/** A screen with one thing to say, and the way home. @param {string} text */
export const notice = (text) =>
  el("section", { class: "card notice" }, el("h1", {}, text), el("a", { class: "button primary", href: HOME }, t.home));
