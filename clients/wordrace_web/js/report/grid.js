/** Pupils against words. It scrolls both ways, with the names and the words staying in sight. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { answerOf } from "../text/spelling.js";

/** @param {ReportedWord} word */
export const spelt = ({ word, answer_spelling }) => answerOf({ answer: word, answer_spelling });

/** @type {(words: ReportedWord[], pupils: ReportedPupil[]) => HTMLElement} */
export function grid(words, pupils) {
  const heads = words
    .toSorted((a, b) => a.round - b.round)
    .map((word) => h("th", { scope: "col", translate: "no" }, h("bdi", "", spelt(word))));
  const rows = pupils.map(({ name, solved, done, guesses }) => {
    const score = h("small", "", t("report.solvedOf", { solved, done }));
    return h(
      "tr",
      "",
      h("th", { scope: "row" }, h("bdi", "", name), " ", score),
      guesses.map(cell),
    );
  });
  const corner = h("th", { scope: "col" }, t("report.pupil"));
  const table = h("table", "", h("thead", "", h("tr", "", corner, heads)), h("tbody", "", rows));
  const frame = { class: "grid", role: "region", tabindex: 0, "aria-label": t("report.grid") };
  return h("div", frame, table);
}

/** @param {number | null} guesses */
function cell(guesses) {
  if (guesses === null) return h("td");
  if (guesses) return h("td", "", String(guesses));
  return h("td", { class: "missed", "aria-label": t("board.notSolved") }, "×");
}
