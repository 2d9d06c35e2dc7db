import { el } from "../../ui/dom.js";

/** A drag, for `onDrag`, in which a copy of a tile follows the pointer. `onDrop` gets the point where it ends. */
export function tileDrag(face, onDrop) {
  const ghost = el("div", { class: "ghost" }, face.cloneNode(true));
  return {
    start() {
      face.classList.add("lifted");
      document.body.append(ghost);
    },
    move({ x, y }) {
      ghost.style.translate = `${x}px ${y}px`;
    },
    end(point) {
      face.classList.remove("lifted");
      ghost.remove();
      if (point) onDrop(point);
    },
  };
}
