/** What homework asks, in brief. */

import { h } from "../browser/dom.js";
import { MODES } from "../game/settings.js";
import { t } from "../text/catalogue.js";
import { wordsOf } from "../text/dictionaries.js";
import { closingOf, guessCount } from "../text/wording.js";

/** @param {Challenge} homework */
export function termsOf(homework) {
  const { word_count, settings, any_letters } = homework;
  const facts = [
    t("lists.wordCount", { count: word_count }),
    guessCount(settings.max_guesses),
    wordsOf(settings, any_letters),
    MODES[settings.difficulty],
    closingOf(homework),
  ];
  const chips = facts.map((fact) => fact && h("li", "", fact));
  return h("ul", { class: "chips", "aria-label": t("setting.all") }, chips);
}
