import { isSame } from "../../state/cells.js";
import { distance } from "../../ui/pointer.js";

// A cell is entered only near its middle, so that a diagonal can slip between the two beside it.
const REACH = 0.45;
const STRIDE_PX = 4;

/** A drag, for `onDrag`, that reports the cell where it starts and then each cell that it enters. */
export function traceDrag(grid, onStart, onEnter) {
  let lastPoint;
  let lastCell;
  return {
    start(point) {
      lastPoint = point;
      lastCell = grid.cellAt(point);
      if (lastCell) onStart(lastCell);
    },
    move(point) {
      for (const each of pointsBetween(lastPoint, point)) {
        const cell = grid.cellAt(each, REACH);
        if (cell && !isSame(cell, lastCell)) onEnter((lastCell = cell));
      }
      lastPoint = point;
    },
    end() {},
  };
}

/** A quick finger crosses whole cells between two events. */
function pointsBetween(from, to) {
  const length = Math.ceil(distance(from, to) / STRIDE_PX);
  return Array.from({ length }, (_, index) => {
    const part = (index + 1) / length;
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  });
}
