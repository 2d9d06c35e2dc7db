// Telling a drag from a tap, for a mouse, a finger or a pen.

const SLACK_PX = 8;

/**
 * `grab(event)` is asked at each press inside the element. It gives nothing, or {start, move, end}: each is
 * called with a point once the pointer has really moved, and `end` with null if the drag is cancelled.
 * A press that does not move stays an ordinary click.
 */
export function onDrag(element, grab) {
  let hasStarted = false;
  // Even where nothing scrolls, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => hasStarted && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  element.addEventListener("pointerdown", (press) => {
    const drag = press.isPrimary && press.button === 0 && grab(press);
    if (!drag) return;
    const origin = pointOf(press);
    const listening = new AbortController();
    const listen = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && listener(pointOf(event)), {
        signal: listening.signal,
      });

    listen("pointermove", (point) => {
      if (!hasStarted && distance(origin, point) > SLACK_PX) {
        hasStarted = true;
        drag.start(origin);
      }
      if (hasStarted) drag.move(point);
    });
    listen("pointerup", finish);
    listen("pointercancel", () => finish(null));

    function finish(point) {
      listening.abort();
      if (!hasStarted) return;
      hasStarted = false;
      swallowClick();
      drag.end(point);
    }
  });
}

export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** Letting go of the mouse is followed at once by a click, which the player did not mean. */
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
