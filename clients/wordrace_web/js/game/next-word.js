/** The way from one word of homework to the next. */

import { h, styled } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { asRefusal } from "../server/refusal.js";
import { make } from "../server/rest.js";
import { isOver } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { button, link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";

/**
 * @param {string} id of the homework
 * @param {string} [name] the player's, in this homework alone
 * @returns {Promise<string>} the path of the word to play, or of the summary if there is none
 */
export async function nextWord(id, name) {
  try {
    /** @type {View} */
    const game = await make(`challenges/${id}/play`, { name });
    if (!isOver(game)) return `g/${game.id}`;
  } catch (error) {
    if (asRefusal(error).reason !== "no_word_left") throw error;
  }
  return `c/${id}`;
}

/** @param {View} view the path of the homework that it is a word of, if any */
export const homeworkOf = ({ challenge, word_count }) => (word_count ? `c/${challenge}` : "");

/** @type {(done: number, count: number) => HTMLElement} */
export const progress = (done, count) =>
  h(
    "div",
    "stack tight",
    styled(h("div", "share"), { share: done / count }),
    h("small", "", t("homework.wordsDone", { done, count })),
  );

/** @param {View} view a word of homework that is over */
export function homeworkSteps({ challenge, you, round, word_count }) {
  const [path, count] = [`c/${challenge}`, word_count ?? round];
  if (!you) return link(t("homework.title"), path, "button primary");
  // Back then leads to the homework, not through every word of it.
  const goOn = () => goWhenAnswered(nextWord(challenge ?? ""), replaceWith);
  const step =
    round < count
      ? button([t("homework.nextWord"), icon("next")], goOn, "button primary")
      : link(t("homework.seeSummary"), path, "button primary");
  step.dataset.focus = "";
  return [progress(round, count), step];
}
