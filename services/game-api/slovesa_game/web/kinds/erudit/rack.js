import { t } from "../../strings/index.js";
import { button, el, enable, refill } from "../../ui/dom.js";
import { tileFace, tileLabel } from "../../ui/tile.js";

const RACK_SIZE = 7;

/** The seven places in front of the player. They stay while tiles come and go, and so does the focus. */
export class Rack {
  #places;

  /** @param {(index: number) => void} onPress */
  constructor(onPress) {
    this.#places = Array.from({ length: RACK_SIZE }, (_, index) => button({}, () => onPress(index)));
    this.element = el("div", { class: "rack", role: "group", "aria-label": t.erudit.rack }, this.#places);
  }

  /** `tiles` has a gap for each tile that is on the board. @param {(TileFace | undefined)[]} tiles @param {number} chosenIndex */
  paint(tiles, chosenIndex) {
    for (const [index, place] of this.#places.entries()) {
      const tile = tiles[index];
      place.ariaLabel = tile ? tileLabel(tile) : t.empty;
      place.ariaPressed = String(index === chosenIndex);
      enable(place, Boolean(tile));
      refill(place, tile && tileFace(tile));
    }
  }

  /** The place that holds an element, or -1. @param {Element | null} target */
  indexOf(target) {
    return this.#places.findIndex((place) => place.contains(target));
  }
}
