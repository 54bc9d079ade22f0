/** A list on the home screen, which shows its first few items. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";

const UNFOLDED = 4;

/**
 * @param {string} heading
 * @param {HTMLElement[]} items
 * @returns {Child} nothing, for no items
 */
export function foldedList(heading, items) {
  const older = items.slice(UNFOLDED);
  const fold = h("summary", "", t("home.moreItems", { count: older.length }));
  return (
    items.length > 0 && [
      h("h2", "", heading),
      h("ul", "list card", items.slice(0, UNFOLDED)),
      older.length > 0 && h("details", "", fold, h("ul", "list card", older)),
    ]
  );
}
