/** Every finished round of a match, with the ways to its review and its replay. */

import { h } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { answerOf, inCapitals } from "../text/spelling.js";
import { link } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { caption } from "../widgets/layout.js";

/** @param {string} id */
export async function openRounds(id) {
  /** @type {MatchResults} */
  const { rounds } = await get(`matches/${id}/results`);
  const items = rounds
    .toReversed()
    .map(({ round, game, word, answer_spelling, language, clue }) => {
      const answer = inCapitals(answerOf({ answer: word, answer_spelling }), language);
      const ways = [
        link(t("action.openReview"), `g/${game}#review`, "button small quiet"),
        link(t("action.openReplay"), `g/${game}#replay`, "button small quiet"),
      ];
      const title = caption(answer, t("game.title.round", { round }), clue && h("bdi", "", clue));
      return h("li", "spread", title, h("span", "", ways));
    });
  openDialog(t("match.allRounds"), h("ol", "list wrapping", items));
}
