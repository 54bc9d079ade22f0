/** Modal sheets. */

import { h } from "../browser/dom.js";
import { actAsDialog } from "../browser/modal.js";
import { t } from "../text/catalogue.js";
import { button, iconButton } from "./controls.js";
import { guardAfresh } from "./double-taps.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const top = h(
    "div",
    "spread",
    h("h2", "", title),
    iconButton("close", t("dialog.closeButton"), close),
  );
  const dialog = sheet(title, top, content);
  const opened = new AbortController();
  addEventListener("popstate", close, { signal: opened.signal });
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    opened.abort();
    dialog.remove();
  });
  return dialog;
}

/**
 * A dialog for what cannot be shown again. Only its last button closes it: it stays through a tap
 * beside it, Escape and Back, and the browser asks before it leaves the page.
 * @param {string} title
 * @param {string} done the label of that button
 * @param {Child[]} content
 */
export function openUntilDone(title, done, ...content) {
  const opened = new AbortController();
  const { signal } = opened;
  const finish = () => {
    opened.abort();
    dialog.close();
    dialog.remove();
  };
  const dialog = sheet(title, h("h2", "", title), content, button(done, finish));
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  // A browser lets a page refuse only the first Escape or Back.
  dialog.addEventListener("close", () => dialog.showModal(), { signal });
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
function sheet(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("div", "stack", content));
  if (!dialog.showModal) actAsDialog(dialog);
  document.body.append(dialog);
  dialog.showModal();
  guardAfresh();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} question
 * @param {string | string[]} consequence one paragraph, or several
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = openDialog(
    question,
    [consequence].flat().map((text) => h("p", "", text)),
    h(
      "div",
      "actions",
      button(t("dialog.cancelButton"), () => dialog.close()),
      button(verb, () => dialog.close("yes"), "button danger"),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
