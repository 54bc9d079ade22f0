/** Buttons and links. */

import { h } from "../browser/dom.js";
import { urlOf } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { asRefusal } from "../server/refusal.js";
import { icon } from "./icons.js";

/** @type {EventTarget | null} */
let lastClicked = null;

// The first click of two may bring another control under the pointer, such as the next Remove.
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest("a, button") : null;
    if (event.detail < 2) lastClicked = control;
    else if (control && control !== lastClicked && !control.matches(".key")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);

/**
 * A button that ignores further taps while its action runs, and shows a refusal as a toast.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {string} [classes]
 */
export function button(label, action, classes = "button") {
  const control = h("button", { type: "button", class: classes }, label);
  control.addEventListener("click", () => whileBusy(control, action, toast));
  return control;
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const control = button(icon(name), action, "round");
  control.setAttribute("aria-label", label);
  control.title = label;
  return control;
}

/**
 * @param {Child} label
 * @param {string} path
 * @param {string} [classes]
 */
export function link(label, path, classes = "button") {
  return h("a", { href: urlOf(path), class: classes }, label);
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} action
 * @param {(reason: string) => void} onRefused
 */
export async function whileBusy(control, action, onRefused) {
  if (control.classList.contains("busy")) return;
  control.classList.add("busy");
  try {
    await action();
  } catch (error) {
    onRefused(asRefusal(error).message);
  } finally {
    control.classList.remove("busy");
  }
}
