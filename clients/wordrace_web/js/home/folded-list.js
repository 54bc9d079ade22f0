/** A list on the home screen, which shows its first few items. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";

const UNFOLDED = 4;

/** @typedef {{path: string, title: string, facts: string, earlier?: Item[]}} Item */

/**
 * @param {string} heading
 * @param {Item[]} items
 * @returns {Child} nothing, for no items
 */
export function foldedList(heading, items, unfolded = UNFOLDED) {
  const older = items.slice(unfolded);
  return (
    items.length > 0 && [
      h("h2", "", heading),
      h("ul", "list card", items.slice(0, unfolded).map(entry)),
      fold(t("home.moreItems", { count: older.length }), "list card", older),
    ]
  );
}

/** @type {(item: Item) => HTMLElement} */
const entry = ({ path, title, facts, earlier = [] }) =>
  h(
    "li",
    "",
    link([caption(title, facts), icon("next")], path, "spread"),
    fold(t("home.earlierMatches", { count: earlier.length }), "list", earlier),
  );

/** @type {(summary: string, classes: string, items: Item[]) => Child} */
const fold = (summary, classes, items) =>
  items.length > 0 &&
  h("details", "", h("summary", "", summary), h("ul", classes, items.map(entry)));
