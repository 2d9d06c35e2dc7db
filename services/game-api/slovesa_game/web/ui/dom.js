// Building elements. A string always becomes text, never markup, so a player's name cannot do harm.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {unknown} child */
const isShown = (child) => child !== null && child !== undefined && child !== false && child !== "";

/**
 * `on…` attributes are listeners. Children may be nested lists, and those that are absent or false are skipped.
 * @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes @param {Content[]} children
 */
export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Content[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** An element of index.html. @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Element} element @param {Content[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {any[]} */ (children).flat(Infinity).filter(isShown));
}

/**
 * Like `fill`, but a child that would come out the same stays, so it keeps its focus and is not read out again.
 * @param {Element} element @param {Content[]} children
 */
export function refill(element, ...children) {
  const next = document.createElement("div");
  fill(next, children);
  const old = [...element.childNodes];
  const wanted = [...next.childNodes].map((node) => {
    const index = old.findIndex((each) => each.isEqualNode(node));
    return index < 0 ? node : old.splice(index, 1)[0];
  });
  for (const node of old) node.remove();
  for (const [index, node] of wanted.entries()) {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  }
}

/** `classes({a: true, b: false})` is "a". @param {Record<string, unknown>} flags */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @param {Attributes} attributes @param {() => unknown} onPress @param {Content[]} children */
export function button(attributes, onPress, ...children) {
  const onclick = () => element.getAttribute("aria-disabled") === "true" || onPress();
  /** @type {HTMLButtonElement} */
  const element = el("button", { type: "button", ...attributes, onclick }, children);
  return element;
}

/**
 * A button that cannot be pressed again until its work is done, and shows that it is working.
 * @param {Attributes} attributes @param {() => Promise<unknown>} work @param {Content[]} children
 */
export function workButton(attributes, work, ...children) {
  /** @type {HTMLButtonElement} */
  const element = button(attributes, () => whileBusy(element, work), children);
  return element;
}

/** @param {Element} control @param {() => Promise<unknown>} work */
export async function whileBusy(control, work) {
  enable(control, false);
  control.classList.add("busy");
  try {
    await work();
  } finally {
    enable(control, true);
    control.classList.remove("busy");
  }
}

/** Not `disabled`, which would throw a keyboard's focus back to the top of the page. @param {Element} control @param {boolean} isEnabled */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/** @template {Element} Built @param {Built} element @param {Attributes} attributes @param {Content[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (isShown(value) || value === "") element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}
