/**
 * The word being typed. It lives in a real, unseen text field, because dead keys, input methods,
 * pasting and screen readers all need one. No push ever touches it.
 */

import { h } from "../browser/dom.js";
import { inTab } from "../browser/storage.js";
import { t } from "../text/catalogue.js";
import { BLANK, fold, normalize, tiles } from "../text/spelling.js";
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
  // The word as it was before a composition began, and the tile that has been tapped.
  let settled = word;
  /** @type {number | undefined} */
  let aim;
  node.value = word;

  /** @param {string} text */
  function folded(text) {
    // A list without a language may have full-width letters as tiles of their own.
    const listed = spelling.language ? [] : tiles(normalize(text));
    return tiles(fold(text, spelling)).map(
      (tile, at) => keys.find((key) => key === listed[at]) ?? tile,
    );
  }

  /** @param {string[]} row gives where its next letter goes, which is -1 if it has no room */
  const cursorIn = (row) =>
    aim ?? (row.length < view.settings.length ? row.length : row.indexOf(BLANK));

  /**
   * Whatever has been added to the field's end goes to the cursor, tile by tile.
   * @param {string} text
   * @param {boolean} [composing] writing to the field would break the composition off
   */
  function read(text, composing = false) {
    const letters = folded(text).filter((tile) => /^[\p{L}_]/u.test(tile) || keys.includes(tile));
    const before = tiles(settled);
    const row = before.every((tile, at) => tile === letters[at]) ? before : [];
    const aimed = row === before ? aim : undefined;
    aim = aimed;
    for (const tile of letters.slice(row.length)) {
      const at = cursorIn(row);
      if (at < 0) break;
      while (row.length < at) row.push(BLANK);
      row[at] = tile;
      aim = undefined;
    }
    composed = !composing;
    word = row.join("");
    if (composing) aim = aimed;
    else settled = word;
    if (!composing && node.value !== word) node.value = word;
    inTab.write(saved, word || null);
    onChange();
  }

  /** @param {string} text */
  function set(text) {
    settled = "";
    aim = undefined;
    read(text);
  }

  /** @param {string} text */
  const type = (text) => read(settled + text);

  /** A letter that has been tapped leaves a blank, so that the others keep their places. */
  function erase() {
    const row = tiles(word);
    set((aim !== undefined && row[aim] ? row.with(aim, BLANK) : row.slice(0, -1)).join(""));
  }

  const listening = () => node.isConnected && !document.querySelector("dialog[open]");

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code, target } = event;
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (shortcut || event.isComposing || !listening()) return;
    const onControl = target instanceof Element && target.closest("a, button");
    if (key === "Enter") {
      // Safari ends a composition before the Enter that confirms it, which only this code gives away.
      const confirming = event.keyCode === 229;
      if (!confirming && !event.repeat && !onControl) onSubmit();
    } else if (key === " " && !onControl) {
      // Only the key leaves a blank: a pasted word often comes with spaces around it.
      event.preventDefault();
      type(BLANK);
    } else if (key === "Backspace" && aim !== undefined) {
      event.preventDefault();
      erase();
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
        type(code.slice(3));
      }
    }
  }

  /** @param {ClipboardEvent} event a click on the board takes the focus from the field */
  function onPaste({ target, clipboardData }) {
    if (target !== node && listening()) type(clipboardData?.getData("text") ?? "");
  }

  node.addEventListener("input", (event) => {
    read(node.value, /** @type {InputEvent} */ (event).isComposing);
  });
  node.addEventListener("compositionend", () => read(node.value));
  addEventListener("keydown", onKey, { signal });
  addEventListener("paste", onPaste, { signal });

  return {
    node,
    set,
    word: () => word,
    /** The first letter of another alphabet. An input method passes through some on its way. */
    stray: () =>
      composed ? tiles(word).find((tile) => ![BLANK, ...keys].includes(tile)) : undefined,
    type,
    erase,
    cursor: () => cursorIn(tiles(word)),
    /** @param {number} at */
    pointAt(at) {
      aim = at;
      onChange();
    },
  };
}
