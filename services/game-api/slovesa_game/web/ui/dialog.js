// Questions and notes, one at a time, in the browser's own modal dialog, which looks after focus and Esc.

import { ignoreAbort, Problem } from "../api/problem.js";
import { t } from "../strings/index.js";
import { button, el, fill } from "./dom.js";

let dismissOpenDialog = () => {};

export const closeDialog = () => dismissOpenDialog();

/**
 * `build(answer, closed)` gives the content. Resolves with what `answer` is called with, or with undefined if
 * the dialog is dismissed or the signal is aborted.
 * @param {string} title
 * @param {(answer: (value?: any) => void, closed: AbortSignal) => Content} build
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function ask(title, build, signal) {
  closeDialog();
  return new Promise((resolve) => {
    const closing = new AbortController();
    const dismiss = () => answer(undefined);
    /** @type {HTMLDialogElement} */
    const dialog = el(
      "dialog",
      {
        "aria-label": title,
        onclose: dismiss,
        // The content covers the whole dialog, so a click on the dialog itself is on its backdrop.
        onclick: ({ target }) => target === dialog && dismiss(),
      },
      el(
        "div",
        {},
        el("h2", {}, title),
        build(answer, closing.signal),
        button({ class: "quiet dismiss", "aria-label": t.close }, dismiss, "×"),
      ),
    );
    dismissOpenDialog = dismiss;
    signal?.addEventListener("abort", dismiss, { signal: closing.signal });
    document.body.append(dialog);
    dialog.showModal();

    /** @param {unknown} value */
    function answer(value) {
      closing.abort();
      dialog.close();
      dialog.remove();
      resolve(value);
    }
  });
}

/** @param {string} title @param {Content[]} content */
export const tell = (title, ...content) => ask(title, () => content);

/** @param {Problem} problem */
export const showProblem = (problem, title = t.refused) => tell(title, el("p", {}, problem.detail));

/**
 * @param {{question: string, warning: string, verb: string}} texts @param {AbortSignal} [signal]
 * @returns {Promise<boolean | undefined>}
 */
export const confirmed = ({ question, warning, verb }, signal) =>
  ask(
    question,
    (answer) => [
      el("p", {}, warning),
      el(
        "div",
        { class: "buttons" },
        button({ class: "button" }, () => answer(false), t.cancel),
        button({ class: "button primary" }, () => answer(true), verb),
      ),
    ],
    signal,
  );

/** An element that says "Loading…" until its content, or a refusal, has come. @param {Promise<Content>} content */
export function whenLoaded(content) {
  const element = el("div", { class: "stack" }, el("p", { class: "aside busy", role: "status" }, t.loading));
  content.then(
    (loaded) => fill(element, loaded),
    (error) => {
      if (error instanceof Problem) fill(element, el("p", { class: "refusal", role: "alert" }, error.detail));
      else ignoreAbort(error);
    },
  );
  return element;
}
