import { typedLetter } from "../ui/letters.js";

/** Letters, Backspace and Esc edit the draft from anywhere on the page. The board has the arrows and Space. */
export function listenToKeys(view, edit, submit, signal) {
  function actionFor(event) {
    const letter = typedLetter(event);
    if (letter) return () => edit(() => view.type(letter, event.shiftKey));
    if (event.key === "Backspace") return () => edit(() => view.erase());
    if (event.key === "Escape") return () => edit(() => view.clear());
    // On a button or a link, Enter keeps its meaning.
    if (event.key === "Enter" && !event.target.closest("button, a")) return submit;
    return undefined;
  }

  function onKey(event) {
    const action = !event.target.closest("input, dialog") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  addEventListener("keydown", onKey, { signal });
}
