// Telling a drag from a tap, for a mouse, a finger or a pen.

const SLACK_PX = 8;

/**
 * `grab(target)` is asked at each press inside the element, and gives a drag or nothing. The drag starts once
 * the pointer has really moved. A press that does not move stays an ordinary click.
 * @param {HTMLElement} element @param {(target: Element) => Drag | undefined} grab
 */
export function onDrag(element, grab) {
  let hasStarted = false;
  // Even where nothing scrolls, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => hasStarted && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  element.addEventListener("pointerdown", (press) => {
    const drag = press.isPrimary && press.button === 0 ? grab(/** @type {Element} */ (press.target)) : undefined;
    if (!drag) return;
    const origin = pointOf(press);
    const listening = new AbortController();
    /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(point: Point) => void} listener */
    const listen = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && listener(pointOf(event)), {
        signal: listening.signal,
      });
    const finish = (/** @type {Point | null} */ point) => {
      listening.abort();
      if (!hasStarted) return;
      hasStarted = false;
      swallowClick();
      drag.end(point);
    };

    listen("pointermove", (point) => {
      if (!hasStarted && distance(origin, point) > SLACK_PX) {
        hasStarted = true;
        drag.start(origin);
      }
      if (hasStarted) drag.move(point);
    });
    listen("pointerup", finish);
    listen("pointercancel", () => finish(null));
  });
}

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @param {PointerEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** Letting go may be followed by a click, which the player did not mean. */
function swallowClick() {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", (event) => event.detail > 0 && event.stopPropagation(), options);
  addEventListener("pointerdown", () => listening.abort(), options);
  setTimeout(() => listening.abort(), 500);
}
