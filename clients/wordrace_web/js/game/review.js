/** The skill and luck of every guess in a finished game. */

import { stillBoard } from "../boards/board.js";
import { fill, h, styled } from "../browser/dom.js";
import { learnSpelling, spellingOf } from "../server/alphabets.js";
import { currentPlayer } from "../server/identity.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { shown, upper } from "../text/spelling.js";
import { menu } from "../widgets/forms.js";
import { caption, card, page } from "../widgets/layout.js";
import { variants } from "./settings.js";
import { stayInMatch } from "./stay-in-match.js";

/** @param {Visit} visit */
export async function reviewScreen({ id, signal }) {
  /** @type {[Review, View]} */
  const [{ players }, game] = await Promise.all([get(`games/${id}/review`), get(`games/${id}`)]);
  await learnSpelling(game);
  stayInMatch(game, signal);
  const { node, select } = menu(
    t("review.player"),
    players.map((player) => [player.id, player.name]),
    currentPlayer()?.id,
  );
  const cards = h("div", "stack");
  function draw() {
    const rows = players.find((player) => player.id === select.value)?.rows ?? [];
    fill(
      cards,
      rows.length
        ? [
            card(t("review.skillAndLuck"), h("p", "", t("review.meaning")), chart(rows, game)),
            card(
              t("review.guessByGuess"),
              h(
                "ol",
                "list",
                rows.map((row) => step(row, game)),
              ),
            ),
          ]
        : h("p", "card", t("review.empty")),
    );
  }
  select.addEventListener("change", draw);
  node.hidden = players.length < 2;
  draw();
  const terms = h("small", "centred", variants(game));
  return page({ title: t("review.title"), back: `g/${id}#result` }, terms, node, cards);
}

/** @type {(word: string, game: View) => string} */
const written = (word, game) => upper(shown(word, spellingOf(game)), spellingOf(game));

/** @type {(rows: RowReview[], game: View) => Child} */
function chart(rows, game) {
  /** @type {(kind: "skill" | "luck", row: RowReview) => HTMLElement} */
  const column = (kind, row) =>
    styled(h("span", `column ${kind}`, h("b", "", String(row[kind]))), { share: row[kind] / 99 });
  /** @param {"skill" | "luck"} kind */
  const mean = (kind) => Math.round(rows.reduce((sum, row) => sum + row[kind], 0) / rows.length);
  /** @type {(kind: string, average: string, meaning: string) => HTMLElement} */
  const legend = (kind, average, meaning) => h("li", "", h("i", kind), caption(average, meaning));
  const groups = rows.map((row, index) =>
    h(
      "div",
      {
        role: "img",
        "aria-label": t("review.spokenGuess", {
          number: index + 1,
          word: shown(row.word, spellingOf(game)),
          skill: row.skill,
          luck: row.luck,
        }),
      },
      h("div", "columns", column("skill", row), column("luck", row)),
      h(
        "small",
        { translate: "no" },
        rows.length > 7 || rows.length * row.marks.length > 30
          ? String(index + 1)
          : written(row.word, game),
      ),
    ),
  );
  return [
    h("div", rows.length > 7 ? "chart dense" : "chart", groups),
    h(
      "ul",
      "legend",
      legend("skill", t("review.meanSkill", { score: mean("skill") }), t("review.skillScale")),
      legend("luck", t("review.meanLuck", { score: mean("luck") }), t("review.luckScale")),
    ),
  ];
}

/** @type {(row: RowReview, game: View) => HTMLElement} */
function step(row, game) {
  const left = /^G+$/.test(row.marks)
    ? t("review.foundAmong", { count: row.before })
    : t("review.narrowedDown", { count: row.before, after: row.after });
  const advice =
    row.best === row.word
      ? t("review.solverAgrees")
      : t("review.solverPrefers", { word: written(row.best, game) });
  const scores = t("review.scores", { skill: row.skill, luck: row.luck });
  return h("li", "step", stillBoard([row], row.marks.length, game), caption(left, advice, scores));
}
