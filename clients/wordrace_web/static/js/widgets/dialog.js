/** Modal sheets. */

import { h } from "../browser/dom.js";
import { button, iconButton } from "./controls.js";
import { guardAfresh } from "./double-taps.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const top = h("div", "spread", h("h2", "", title), iconButton("close", "Close", close));
  const dialog = h("dialog", { "aria-label": title }, h("div", "stack", top, content));
  const opened = new AbortController();
  addEventListener("popstate", close, { signal: opened.signal });
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    opened.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  guardAfresh();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = openDialog(
    question,
    h("p", "", consequence),
    h(
      "div",
      "actions",
      button("Cancel", () => dialog.close()),
      button(verb, () => dialog.close("yes"), "button danger"),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
