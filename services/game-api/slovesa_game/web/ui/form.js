import { Problem } from "../api/http.js";
import { el, enable, fill } from "./dom.js";

/** A form with one button. It is sent once at a time, and the API's refusal shows above the button. */
export function form(attributes, verb, send, ...content) {
  const refusal = el("p", { class: "refusal", role: "alert" });
  const submit = el("button", { class: "button primary large" }, verb);
  let isSending = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    setSending(true);
    fill(refusal);
    try {
      await send();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(refusal, error.detail);
    } finally {
      setSending(false);
    }
  }

  function setSending(value) {
    isSending = value;
    enable(submit, !value);
  }

  return el("form", { ...attributes, onsubmit }, content, refusal, submit);
}
