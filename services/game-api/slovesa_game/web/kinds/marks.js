import { includes } from "../state/cells.js";

/**
 * The marks that every game puts on a cell: for the last play, and for what a refusal points at.
 * @param {Pick<Scene, "lastPlay" | "verdict">} scene @param {Cell} cell
 */
export function sceneMarks({ lastPlay, verdict }, cell) {
  return {
    last: includes(lastPlay?.tiles ?? [], cell),
    "in-last-word": (lastPlay?.words ?? []).some((word) => includes(word.cells, cell)),
    fault: includes(verdict?.violation?.cells ?? [], cell),
  };
}
