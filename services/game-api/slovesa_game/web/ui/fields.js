// Form fields. A field's `value` is ready to send, and null means "the default". Its `name` is the API's, so
// that a refusal can be shown beside it.

import { el } from "./dom.js";

/** @template Value @param {HTMLElement} element @param {() => Value} read @returns {Field<Value>} */
const field = (element, read) => ({
  element,
  get value() {
    return read();
  },
});

/** @param {string} label @param {HTMLElement} control */
const labelled = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/** @param {string} label @param {import("./dom.js").Attributes} attributes */
export function textField(label, attributes = {}) {
  const input = el("input", { type: "text", autocomplete: "off", ...attributes });
  return field(labelled(label, input), () => input.value.trim() || null);
}

/** @param {string} label @param {boolean} checked */
export function checkField(label, checked) {
  const input = el("input", { type: "checkbox", checked });
  return field(el("label", { class: "check" }, input, label), () => input.checked);
}

/** @template Value @param {string} label @param {[Value, string | number][]} choices @param {unknown} [chosen] */
export function selectField(label, choices, chosen) {
  const options = choices.map(([value, text]) => el("option", { selected: value === chosen }, text));
  const select = el("select", {}, options);
  return Object.assign(
    field(labelled(label, select), () => choices[select.selectedIndex][0]),
    {
      /** Add a choice, and choose it. @param {Value} value @param {string} text */
      add(value, text) {
        choices.push([value, text]);
        select.append(el("option", { selected: true }, text));
      },
    },
  );
}

/**
 * Radio buttons, in one of two looks.
 * @template Value @param {string} label @param {"segments" | "cards"} look @param {[Value, Content][]} choices
 * @param {unknown} chosen
 */
export function radioField(label, look, choices, chosen) {
  const index = choices.findIndex(([value]) => value === chosen);
  const inputs = choices.map((_, each) =>
    el("input", { type: "radio", name: label, checked: each === Math.max(index, 0) }),
  );
  const labels = choices.map(([, content], each) => el("label", {}, inputs[each], content));
  const element = el("fieldset", {}, el("legend", {}, label), el("div", { class: look }, labels));
  return field(element, () => choices[inputs.findIndex((input) => input.checked)][0]);
}

/** @param {Record<string, Field<unknown>>} fields */
export const elementsOf = (fields) => Object.values(fields).map(({ element }) => element);

/** @param {Record<string, Field<unknown>>} fields */
export const valuesOf = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value]));
