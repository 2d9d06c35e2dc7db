// Tracing a word by a drag. A finger that slips changes nothing, and one that was lifted can go on.

import { includes, isSame } from "../../state/cells.js";
import { distance } from "../../ui/pointer.js";

// A cell is entered only near its middle, so that a diagonal can slip between the two beside it.
const REACH = 0.45;
const STRIDE_PX = 4;

/**
 * @param {import("../../ui/board.js").Board} board @param {import("./draft.js").Draft} draft
 * @param {(change: () => void) => void} edit @returns {Drag}
 */
export function traceDrag(board, draft, edit) {
  /** The cells of this drag, in order. @type {Cell[]} */
  const visited = [];
  /** The word's cells from before, if this drag has begun next to their end. @type {Cell[]} */
  let continued = [];
  let lastPoint = { x: 0, y: 0 };

  /** @param {Cell} first */
  function setOut(first) {
    const before = [...draft.path];
    if (isSame(first, before.at(-1))) return;
    if (draft.extend(first)) continued = before;
    else draft.begin(first);
  }

  /** @param {Cell} cell */
  function enter(cell) {
    if (visited.push(cell) === 1) return;
    if (visited.length === 2) setOut(visited[0]);
    // It has run into the old word, so it is a new word that happens to begin beside it.
    if (includes(continued, cell)) {
      continued = [];
      draft.begin(visited[0]);
      for (const each of visited.slice(1)) draft.slide(each);
    } else draft.slide(cell);
  }

  return {
    start(point) {
      lastPoint = point;
      const cell = board.cellAt(point);
      if (cell) visited.push(cell);
    },
    move(point) {
      for (const each of pointsBetween(lastPoint, point)) {
        const cell = board.cellAt(each, REACH);
        if (cell && !isSame(cell, visited.at(-1))) edit(() => enter(cell));
      }
      lastPoint = point;
    },
    end() {
      // A drag within one cell was meant as a tap, but is too unsure to take anything back.
      if (visited.length === 1) edit(() => (draft.path.length ? draft.extend(visited[0]) : draft.tap(visited[0])));
    },
  };
}

/** A quick finger crosses whole cells between two events. @param {Point} from @param {Point} to */
function pointsBetween(from, to) {
  const length = Math.ceil(distance(from, to) / STRIDE_PX);
  return Array.from({ length }, (_, index) => {
    const part = (index + 1) / length;
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  });
}
