/**
 * The word being typed. It lives in a real, unseen text field, because dead keys, input methods,
 * pasting and screen readers all need one. No push ever touches it.
 */

import { h } from "../browser/dom.js";
import { inTab } from "../browser/storage.js";
import { t } from "../text/catalogue.js";
import { fold, normalize, tiles } from "../text/spelling.js";
import { VERBATIM } from "../widgets/forms.js";

/**
 * @param {View} view
 * @param {Alphabet} alphabet
 * @param {{onChange(): void, onSubmit(): void}} listeners
 * @param {AbortSignal} signal
 */
export function guessField(view, { keyboard, spelling }, { onChange, onSubmit }, signal) {
  const saved = `draft:${view.id}:${view.you}`;
  const keys = keyboard.flat();
  const latin = keys.includes("q");
  const node = h("input", {
    ...VERBATIM,
    class: "guess unseen",
    inputmode: "none",
    "aria-label": t("board.yourGuess"),
    "data-focus": true,
  });
  let word = /** @type {string} */ (inTab.read(saved) ?? "");
  let composed = true;
  node.value = word;

  /** @param {string} text */
  function folded(text) {
    // A list without a language may have full-width letters as tiles of their own.
    const listed = spelling.language ? [] : tiles(normalize(text));
    return tiles(fold(text, spelling)).map(
      (tile, at) => keys.find((key) => key === listed[at]) ?? tile,
    );
  }

  /**
   * @param {string} text
   * @param {boolean} [composing] writing to the field would break the composition off
   */
  function set(text, composing = false) {
    const letters = folded(text).filter((tile) => /^\p{L}/u.test(tile) || keys.includes(tile));
    composed = !composing;
    word = letters.slice(0, view.settings.length).join("");
    if (!composing && node.value !== word) node.value = word;
    inTab.write(saved, word || null);
    onChange();
  }

  const listening = () => node.isConnected && !document.querySelector("dialog[open]");

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code, target } = event;
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (shortcut || event.isComposing || !listening()) return;
    if (key === "Enter") {
      // Safari ends a composition before the Enter that confirms it, which only this code gives away.
      const confirming = event.keyCode === 229;
      if (
        !confirming &&
        !event.repeat &&
        !(target instanceof Element && target.closest("a, button"))
      )
        onSubmit();
    } else if (/^(\S|Backspace|Dead|Process)$/u.test(key)) {
      node.focus({ preventScroll: true });
      node.setSelectionRange(node.value.length, node.value.length);
      // With a layout for another script switched on, a key stands for the Latin letter on its cap.
      const foreign =
        /^\p{L}$/u.test(key) &&
        !/\p{Script=Latin}/u.test(key) &&
        !folded(key).every((tile) => keys.includes(tile));
      if (latin && foreign && code.startsWith("Key")) {
        event.preventDefault();
        set(word + code.slice(3));
      }
    }
  }

  /** @param {ClipboardEvent} event a click on the board takes the focus from the field */
  function onPaste({ target, clipboardData }) {
    if (target !== node && listening()) set(word + (clipboardData?.getData("text") ?? ""));
  }

  node.addEventListener("input", (event) => {
    set(node.value, /** @type {InputEvent} */ (event).isComposing);
  });
  node.addEventListener("compositionend", () => set(node.value));
  addEventListener("keydown", onKey, { signal });
  addEventListener("paste", onPaste, { signal });

  return {
    node,
    set,
    word: () => word,
    /** The first letter of another alphabet. An input method passes through some on its way. */
    stray: () => (composed ? tiles(word).find((tile) => !keys.includes(tile)) : undefined),
    /** @param {string} tile */
    type: (tile) => set(word + tile),
    erase: () => set(tiles(word).slice(0, -1).join("")),
  };
}
