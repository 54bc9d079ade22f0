/** Buttons and links. */

import { h } from "../browser/dom.js";
import { urlOf } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { asRefusal } from "../server/refusal.js";
import { t } from "../text/catalogue.js";
import { actOnce } from "./double-taps.js";
import { icon } from "./icons.js";

/**
 * A button that ignores further taps while its action runs, and shows a refusal as a toast.
 * A double tap runs an action that returns a promise once, and any other, such as a step, twice.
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

export function fullScreenButton() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return document.fullscreenEnabled && iconButton("expand", t("spectate.fullScreen"), toggle);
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
    const outcome = action();
    if (outcome instanceof Promise) actOnce();
    await outcome;
  } catch (error) {
    onRefused(asRefusal(error).message);
  } finally {
    control.classList.remove("busy");
  }
}
