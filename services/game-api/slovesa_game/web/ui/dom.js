// Building elements. A string always becomes text, never markup, so a player's name cannot do harm.

const isShown = (child) => child !== null && child !== undefined && child !== false && child !== "";

/** `on…` attributes are listeners. Children may be nested lists, and those that are absent or false are skipped. */
export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
}

/** Fill an element unless it would come out the same, which would lose its focus or have it read out again. */
export function refill(element, ...children) {
  const next = element.cloneNode();
  fill(next, children);
  if (!next.isEqualNode(element)) fill(element, ...next.childNodes);
}

/** `classes({a: true, b: false})` is "a". */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

export function button(attributes, onPress, ...children) {
  const onclick = ({ currentTarget }) => currentTarget.getAttribute("aria-disabled") === "true" || onPress();
  return el("button", { type: "button", ...attributes, onclick }, children);
}

/** Not `disabled`, which would throw a keyboard's focus back to the top of the page. */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (isShown(value) || value === "") element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, children);
  return element;
}
