/** The on-screen keyboard. */

import { fill, h, styled } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { keyMarks } from "../text/marks.js";
import { upper } from "../text/spelling.js";
import { icon } from "../widgets/icons.js";

// A click this soon after a finger left the same key belongs to that touch.
const SAME_TOUCH_MS = 600;
// At 320 px, the last row has room for this many letters, counting those of the word for Enter.
const LAST_ROW_LETTERS = 12;

/**
 * @param {Alphabet} alphabet
 * @param {{type(tile: string): void, erase(): void, submit(): void}} input
 */
export function keyboard({ keyboard: layout, spelling }, input) {
  const letters = new Map(
    layout.flat().map((tile) => [tile, key(upper(tile, spelling), () => input.type(tile))]),
  );
  for (const letter of letters.values()) {
    letter.translate = false;
    if (spelling.language) letter.lang = spelling.language;
  }
  const enter = key(t("keyboard.enterKey"), input.submit, "key wide enter");
  const erase = key(t("keyboard.deleteKey"), input.erase, "key wide");
  fill(erase, icon("erase"));

  const rows = layout.map((row) => row.map((tile) => letters.get(tile)));
  const longest = Math.max(10, ...layout.map((row) => row.length));
  // Scripts with hundreds of tiles get a keyboard that scrolls.
  const long = layout.length > 5;
  if (long || (layout.at(-1)?.length ?? 0) > 9) rows.push([]);
  if (enter.textContent.length + (rows.at(-1)?.length ?? 0) > LAST_ROW_LETTERS)
    fill(enter, icon("enter"));
  rows.push([enter, ...(rows.pop() ?? []), erase]);
  const node = h(
    "div",
    { class: "keyboard", role: "group", "aria-label": t("keyboard.label") },
    rows.map((row) => h("div", "keys", row)),
  );
  if (long) {
    node.classList.add("long");
    node.tabIndex = 0;
  }
  styled(node, { keys: longest, rows: Math.min(6, rows.length) });

  return {
    node,

    /** @param {RowView[]} played */
    draw(played) {
      for (const [tile, mark] of keyMarks(played)) {
        letters.get(tile)?.setAttribute("data-mark", mark);
        letters.get(tile)?.setAttribute("aria-label", keyInWords(upper(tile, spelling), mark));
      }
    },
  };
}

/** @type {(letter: string, mark: string) => string} */
function keyInWords(letter, mark) {
  if (mark === "G") return t("keyboard.letterRight", { letter });
  if (mark === "Y") return t("keyboard.letterElsewhere", { letter });
  return t("keyboard.letterAbsent", { letter });
}

/**
 * Acts as the finger lands: overlapping taps of two thumbs make no `click`. A screen reader
 * sends only the click.
 * @param {string} label
 * @param {() => void} press
 */
function key(label, press, classes = "key") {
  const node = h(
    "button",
    { type: "button", class: classes, tabindex: -1, "aria-label": label },
    label,
  );
  let touchedAt = -SAME_TOUCH_MS;
  let down = false;
  node.addEventListener("pointerdown", (event) => {
    down = event.button === 0 && !node.closest(".long");
    if (down) press();
  });
  node.addEventListener("pointerup", (event) => {
    if (down) touchedAt = event.timeStamp;
  });
  node.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays put
  node.addEventListener("click", (event) => {
    if (event.timeStamp - touchedAt > SAME_TOUCH_MS) press();
  });
  return node;
}
