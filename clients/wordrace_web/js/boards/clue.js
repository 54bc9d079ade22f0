/** What a teacher says about a word. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";

// Any more at the usual size, and it would take a phone's room from the board.
const SHORT = 70;

/** @param {{clue?: string | null}} word the server sends no clue that is still hidden */
export function clueOf({ clue }) {
  if (!clue) return null;
  const note = { role: "note", "aria-label": t("board.clue"), dir: "auto" };
  // The longest may have to scroll, which a keyboard can do only with the focus on it.
  const size = clue.length > SHORT ? { class: "clue long", tabindex: 0 } : { class: "clue" };
  return h("p", { ...note, ...size }, clue);
}

/** @type {(view: View, boards: HTMLElement) => HTMLElement} */
export const underClue = (view, boards) => h("div", "clued", clueOf(view), boards);
