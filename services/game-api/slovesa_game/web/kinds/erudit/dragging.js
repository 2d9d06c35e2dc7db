import { el } from "../../ui/dom.js";

/** A drag in which a copy of a tile follows the pointer. @param {Element} face @param {(point: Point) => void} onDrop @returns {Drag} */
export function tileDrag(face, onDrop) {
  const copy = el("div", { class: "dragged" }, face.cloneNode(true));
  return {
    start() {
      face.classList.add("lifted");
      document.body.append(copy);
    },
    move({ x, y }) {
      copy.style.translate = `${x}px ${y}px`;
    },
    end(point) {
      face.classList.remove("lifted");
      copy.remove();
      if (point) onDrop(point);
    },
  };
}
