// Questions and notes, in the browser's own modal dialog, which looks after focus and Esc.

import { t } from "../strings/index.js";
import { button, el } from "./dom.js";

/**
 * `build(answer)` gives the content. Resolves with what `answer` is called with, or with undefined if the
 * dialog is dismissed.
 */
export function ask(title, build) {
  return new Promise((resolve) => {
    const dialog = el(
      "dialog",
      {
        "aria-label": title,
        onclose: () => answer(undefined),
        // The content covers the whole dialog, so a click on the dialog itself is on its backdrop.
        onclick: ({ target }) => target === dialog && answer(undefined),
      },
      el(
        "div",
        {},
        el("h2", {}, title),
        build(answer),
        button({ class: "quiet dismiss", "aria-label": t.close }, () => answer(undefined), "×"),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();

    function answer(value) {
      dialog.close();
      dialog.remove();
      resolve(value);
    }
  });
}

export const tell = (title, ...content) => ask(title, () => content);

export const showProblem = (problem) => tell(t.refused, el("p", {}, problem.detail));

export const confirmed = (question, warning, verb) =>
  ask(question, (answer) => [
    el("p", {}, warning),
    el(
      "div",
      { class: "buttons" },
      button({ class: "button" }, () => answer(false), t.cancel),
      button({ class: "button primary" }, () => answer(true), verb),
    ),
  ]);
