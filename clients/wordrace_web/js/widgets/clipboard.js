/** Copying and sharing, also on plain HTTP, where browsers offer neither API. */

import { h } from "../browser/dom.js";
import { toast } from "../browser/notifications.js";
import { t } from "../text/catalogue.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string | Promise<string>} wanted a promise, for text that has yet to come from the server
 * @returns {Promise<boolean>} false if the player has been asked to copy it by hand
 */
export async function copy(wanted) {
  try {
    if (typeof wanted === "string") await navigator.clipboard.writeText(wanted);
    // Safari lets a page write only during the tap, but then waits for what is promised.
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": wanted })]);
  } catch {
    const text = await wanted;
    if (!copySelection(text)) {
      const box = textBox(text);
      openDialog(t("clipboard.copyByHandTitle"), h("p", "", t("clipboard.copyByHand")), box);
      box.focus();
      box.select();
      return false;
    }
  }
  toast(t("clipboard.copied"));
  return true;
}

export const canShare = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** @param {string} text goes to the phone's share sheet, or else to the clipboard */
export async function share(text) {
  if (!canShare()) return copy(text);
  try {
    return await navigator.share({ text });
  } catch (error) {
    const dismissed = error instanceof DOMException && error.name === "AbortError";
    return dismissed || copy(text);
  }
}

/** @param {string} text */
function textBox(text) {
  const rows = Math.min(10, text.split("\n").length + 1);
  return h("textarea", { readonly: true, rows, "aria-label": t("clipboard.textToCopy") }, text);
}

/** @param {string} text */
function copySelection(text) {
  const focused = document.activeElement;
  const box = textBox(text);
  box.className = "unseen";
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}
