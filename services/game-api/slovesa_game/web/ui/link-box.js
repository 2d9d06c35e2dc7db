import { t } from "../strings/index.js";
import { button, el, fill } from "./dom.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** A link to send to someone, with a button that copies it. @param {string} label @param {string} address */
export function linkBox(label, address) {
  /** @type {HTMLInputElement} */
  const link = el("input", {
    type: "text",
    readonly: true,
    value: address,
    "aria-label": label,
    onfocus: () => link.select(),
  });
  const copy = button({ class: "button primary", "aria-live": "polite" }, copyLink, t.copy);

  async function copyLink() {
    link.select();
    try {
      await navigator.clipboard.writeText(address);
    } catch {
      // Plain http has no clipboard API. If the old way fails too, the link is at least selected.
      if (!document.execCommand("copy")) return;
    }
    fill(copy, t.copied);
  }

  return [
    el("div", { class: "link-box" }, link, copy),
    LOOPBACK.includes(location.hostname) && el("p", { class: "aside" }, t.localLink),
  ];
}
