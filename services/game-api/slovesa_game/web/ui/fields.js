// Form fields. Each is {element, value}, where `value` is ready to send and null means "the default".

import { el } from "./dom.js";

const field = (element, read) => ({
  element,
  get value() {
    return read();
  },
});

const labelled = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

export function textField(label, attributes = {}) {
  const input = el("input", { type: "text", autocomplete: "off", ...attributes });
  return field(labelled(label, input), () => input.value.trim() || null);
}

export function checkField(label, checked) {
  const input = el("input", { type: "checkbox", checked });
  return field(el("label", { class: "check" }, input, label), () => input.checked);
}

/** `choices` are [value, text] pairs, and a value may be of any type. */
export function selectField(label, choices, chosen) {
  const options = choices.map(([value, text]) => el("option", { selected: value === chosen }, text));
  const select = el("select", {}, options);
  return field(labelled(label, select), () => choices[select.selectedIndex][0]);
}

/** Radio buttons, styled as `look`: "segments" or "cards". `choices` are [value, content] pairs. */
export function radioField(label, look, choices, chosen) {
  const start = Math.max(choices.findIndex(([value]) => value === chosen), 0);
  const inputs = choices.map((_, index) => el("input", { type: "radio", name: label, checked: index === start }));
  const labels = choices.map(([, content], index) => el("label", {}, inputs[index], content));
  const element = el("fieldset", {}, el("legend", {}, label), el("div", { class: look }, labels));
  return field(element, () => choices[inputs.findIndex((input) => input.checked)][0]);
}

export const elementsOf = (fields) => Object.values(fields).map(({ element }) => element);

export const valuesOf = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value]));
