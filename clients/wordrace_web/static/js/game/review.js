/** The skill and luck of every guess in a finished game. */

import { stillBoard } from "../boards/board.js";
import { fill, h, styled } from "../browser/dom.js";
import { currentPlayer } from "../server/identity.js";
import { get } from "../server/rest.js";
import { upper } from "../text/spelling.js";
import { count } from "../text/wording.js";
import { menu } from "../widgets/forms.js";
import { caption, card, page } from "../widgets/layout.js";

const MEANING =
  "Skill is how good a guess was before you saw its marks, and luck is how well it turned out.";

/** @param {Visit} visit */
export async function reviewScreen({ id }) {
  /** @type {Review} */
  const { players } = await get(`games/${id}/review`);
  const { node, select } = menu(
    "Player",
    players.map((player) => [player.id, player.name]),
    currentPlayer()?.id,
  );
  const shown = h("div", "stack");
  function draw() {
    const rows = players.find((player) => player.id === select.value)?.rows ?? [];
    fill(
      shown,
      rows.length
        ? [
            card("Skill and luck", h("p", "", MEANING), chart(rows)),
            card("Guess by guess", h("ol", "list", rows.map(step))),
          ]
        : h("p", "card", "No guesses to review."),
    );
  }
  select.addEventListener("change", draw);
  node.hidden = players.length < 2;
  draw();
  return page({ title: "Review", back: `g/${id}#result` }, node, shown);
}

/** @param {RowReview[]} rows */
function chart(rows) {
  /** @type {(kind: "skill" | "luck", row: RowReview) => HTMLElement} */
  const column = (kind, row) =>
    styled(h("span", `column ${kind}`, h("b", "", String(row[kind]))), { share: row[kind] / 99 });
  /** @type {(kind: "skill" | "luck", name: string, meaning: string) => HTMLElement} */
  const legend = (kind, name, meaning) => {
    const mean = Math.round(rows.reduce((sum, row) => sum + row[kind], 0) / rows.length);
    return h("li", "", h("i", kind), caption(`${name} ${mean} on average`, meaning));
  };
  const groups = rows.map((row, index) =>
    h(
      "div",
      {
        role: "img",
        "aria-label": `Guess ${index + 1}, ${row.word}: skill ${row.skill}, luck ${row.luck}`,
      },
      h("div", "columns", column("skill", row), column("luck", row)),
      h(
        "small",
        "",
        rows.length > 7 || rows.length * row.marks.length > 30
          ? String(index + 1)
          : upper(row.word),
      ),
    ),
  );
  return [
    h("div", rows.length > 7 ? "chart dense" : "chart", groups),
    h(
      "ul",
      "legend",
      legend("skill", "Skill", "99 matches the solver's best, and 0 tells you nothing new"),
      legend(
        "luck",
        "Luck",
        "From 0 to 99. Above 50, it went better than that guess usually would",
      ),
    ),
  ];
}

/** @param {RowReview} row */
function step(row) {
  const left = /^G+$/.test(row.marks)
    ? `Found it among ${count(row.before, "word")}`
    : `${count(row.before, "word")} down to ${row.after}`;
  const advice =
    row.best === row.word ? "The solver agrees" : `The solver prefers ${upper(row.best)}`;
  const scores = `Skill ${row.skill} · luck ${row.luck}`;
  return h("li", "step", stillBoard([row], row.marks.length), caption(left, advice, scores));
}
