/** A modal `<dialog>` for Safari before 15.4, which takes it for an element of no meaning. */

import { byId } from "./dom.js";

const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled";

/** @param {HTMLDialogElement} dialog gains `showModal` and `close` */
export function actAsDialog(dialog) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  const openOnes = () => [...document.querySelectorAll("dialog[open]")];
  let shown = new AbortController();

  function enter() {
    const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector(CONTROLS);
    /** @type {HTMLElement | null} */ (first)?.focus();
  }

  /** @param {Event} event */
  function confine(event) {
    if (openOnes().at(-1) !== dialog) return;
    if (!(event instanceof KeyboardEvent)) {
      if (!dialog.contains(document.activeElement)) enter();
    } else if (event.key === "Escape") {
      if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
    }
  }

  /** @param {boolean} open */
  function setOpen(open) {
    dialog.toggleAttribute("open", open);
    byId("app").setAttribute("aria-hidden", String(openOnes().length > 0));
  }

  dialog.classList.add("acting");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  dialog.showModal = () => {
    shown = new AbortController();
    setOpen(true);
    for (const type of ["focusin", "keydown"])
      document.addEventListener(type, confine, { signal: shown.signal });
    enter();
  };
  dialog.close = (returnValue = "") => {
    if (shown.signal.aborted) return;
    shown.abort();
    dialog.returnValue = returnValue;
    setOpen(false);
    opener?.focus();
    setTimeout(() => dialog.dispatchEvent(new Event("close")));
  };
}
