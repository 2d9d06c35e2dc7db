import { Problem } from "../api/problem.js";
import { el, fill, whileBusy } from "./dom.js";

/**
 * @typedef {object} FormOptions
 * @property {Content} verb The button's text.
 * @property {() => Promise<unknown>} send
 * @property {(problem: Problem, retry: () => void) => Content} [remedy] What to offer beside a refusal.
 */

/**
 * A form with one button, sent once at a time. A refusal shows under the field that it names, or else above
 * the button, and is scrolled into view.
 * @param {FormOptions} options @param {Content[]} content
 */
export function form({ verb, send, remedy }, ...content) {
  const submit = el("button", { class: "button primary large" }, verb);
  const refusal = el("p", { class: "refusal", id: "refusal", role: "alert" });
  const element = el("form", { onsubmit }, content, submit);

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.classList.contains("busy")) return;
    clearRefusal();
    try {
      await whileBusy(submit, send);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showRefusal(error);
    }
  }

  function clearRefusal() {
    refusal.remove();
    for (const control of element.querySelectorAll("[aria-invalid]")) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    }
  }

  /** @param {Problem} problem */
  function showRefusal(problem) {
    const named = element.elements.namedItem(problem.field ?? "");
    const control = named instanceof HTMLElement && !named.closest("[hidden]") ? named : null;
    fill(
      refusal,
      el("span", {}, problem.detail),
      remedy?.(problem, () => element.requestSubmit()),
    );
    if (control) {
      control.closest("details")?.setAttribute("open", "");
      control.closest(".fields, .field")?.after(refusal);
      control.setAttribute("aria-invalid", "true");
      control.setAttribute("aria-describedby", refusal.id);
      control.focus({ preventScroll: true });
    } else submit.before(refusal);
    refusal.scrollIntoView({ block: "center" });
  }

  return element;
}
