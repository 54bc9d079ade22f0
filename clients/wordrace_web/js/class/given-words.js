/** A match's own list, for whoever gave it. */

import { fill, h } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { wayBackIn } from "../lists/way-back.js";
import { asRefusal } from "../server/refusal.js";
import { get, make } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { answerOf } from "../text/spelling.js";
import { dateOf, dotted } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { card } from "../widgets/layout.js";

/**
 * @param {MatchView} match
 * @returns {Promise<MatchWords | null>}
 */
export async function givenWords({ id, word_count }) {
  if (word_count === null) return null;
  try {
    return await get(`matches/${id}/words`);
  } catch (error) {
    // A later host cannot see an earlier one's words, but can replace them.
    if (asRefusal(error).reason === "not_your_words") return null;
    throw error;
  }
}

/**
 * A list without a title is called after the day. Its words would show in the next class's title.
 * @type {(title: string, list: {words: Entry[], language: string | null}) => Promise<SavedList>}
 */
export function saveList(title, list) {
  return make("lists", { ...list, title: title || dotted(t("lists.one"), dateOf(Date.now())) });
}

/**
 * A view names no language for English, nor for words whose every letter is as written.
 * @type {(match: MatchView, words: Entry[]) => string | null}
 */
export const languageOfWords = ({ settings }, words) =>
  settings.language ?? (words.some(({ word }) => /[^a-z]/i.test(word)) ? "none" : null);

/**
 * The words of a finished match: those that were played, in order, and then the rest.
 * @param {MatchView} match
 */
export function finishedList(match) {
  const node = h("div", "stack");
  async function load() {
    const [given, { rounds }] = await Promise.all([
      givenWords(match),
      /** @type {Promise<MatchResults>} */ (get(`matches/${match.id}/results?boards=false`)),
    ]);
    if (!given) return fill(node);
    // The host may have replaced the list on the way, so it need not hold every round's word.
    const played = new Map(
      rounds.map(({ word: answer, answer_spelling, clue }) => {
        const word = answerOf({ answer, answer_spelling });
        return [word, { word, clue }];
      }),
    );
    const words = [...played.values(), ...given.entries.filter(({ word }) => !played.has(word))];
    const items = words.map(({ word, clue }) =>
      h(
        "li",
        "",
        h("strong", "", h("bdi", "", word)),
        !played.has(word) && [" ", h("span", "tag", t("class.notPlayed"))],
        clue && h("p", { dir: "auto" }, clue),
      ),
    );
    const language = languageOfWords(match, words);
    const copy = () =>
      goWhenAnswered(saveList(match.title, { words, language }).then(({ id }) => `lists/${id}`));
    fill(
      node,
      card(
        t("lists.table"),
        h("ul", { class: "given-words", "aria-label": t("lists.table") }, items),
        h("div", "", button(t("class.saveAsList"), copy, "button small")),
      ),
      wayBackIn(),
    );
  }
  load().catch((error) =>
    fill(
      node,
      h("p", "problem", asRefusal(error).message),
      button(t("trouble.tryAgainButton"), load),
    ),
  );
  return node;
}
