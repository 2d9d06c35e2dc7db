// A tap may put something new under the finger: a dialog, or the next screen. The second half of a double
// tap is not meant for it.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 24;

/** @param {Element | null} element */
const controlOf = (element) => element?.closest("button, a, label, summary, dialog, [role=gridcell]");

export function ignoreStrayTaps() {
  /** @type {{tap: MouseEvent, control: Element | null | undefined} | undefined} */
  let first;

  /** @param {MouseEvent} tap */
  function isStray(tap) {
    if (!first?.control || tap.timeStamp - first.tap.timeStamp > DOUBLE_TAP_MS) return false;
    const { clientX, clientY } = first.tap;
    const isNear = Math.hypot(tap.clientX - clientX, tap.clientY - clientY) < DOUBLE_TAP_PX;
    return isNear && controlOf(document.elementFromPoint(clientX, clientY)) !== first.control;
  }

  /** @param {MouseEvent} tap */
  function onClick(tap) {
    // A key that presses a button makes a click too, with no count.
    if (tap.detail === 0) return;
    if (isStray(tap)) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else first = { tap, control: controlOf(/** @type {Element} */ (tap.target)) };
  }

  addEventListener("click", onClick, true);
}
