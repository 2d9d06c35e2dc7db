import { typedLetter } from "../ui/letters.js";

/** @type {Record<string, Cell>} */
const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/**
 * The keys work on the board wherever the focus is, except in a field or a dialog.
 * @param {View} view
 * @param {{edit: ViewHost["edit"], submit: () => void, canDraft: () => boolean}} controls
 * @param {AbortSignal} signal
 */
export function listenToKeys(view, { edit, submit, canDraft }, signal) {
  /** @param {KeyboardEvent} event @param {Element} target @returns {(() => unknown) | undefined} */
  function editFor(event, target) {
    const letter = typedLetter(event);
    if (letter) return () => view.type(letter, event.shiftKey);
    if (event.key === "Backspace") return () => view.erase();
    if (event.key === "Escape") return () => view.clear();
    return event.key === " " && !isPressable(target) ? () => view.space() : undefined;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const change = editFor(event, target);
    // A watcher's arrows scroll the page, unless they have gone to the board.
    if (event.key in ARROWS && (canDraft() || view.board.cellOf(target))) {
      view.board.moveFocus(ARROWS[event.key]);
      edit(() => view.arrow());
    } else if (change && canDraft()) {
      view.board.focus();
      edit(change);
    } else if (event.key === "Enter" && !isPressable(target)) submit();
    else return;
    event.preventDefault();
  }

  addEventListener("keydown", onKey, { signal });
}

/** There Enter and Space keep their meaning. @param {Element} target */
const isPressable = (target) => target.closest("button, a, summary") !== null;
