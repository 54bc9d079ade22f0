/** A grid of tiles. A mark is a shape as well as a colour: square, circle or slash. */

import { animate, h, setText, styled } from "../browser/dom.js";
import { learnSpelling, spellingOf } from "../server/alphabets.js";
import { t } from "../text/catalogue.js";
import { answerOf, readsRightToLeft, shown, tiles, upper } from "../text/spelling.js";
import { rowInWords } from "../text/wording.js";

/**
 * The tiles stay in place from one `draw` to the next, so that a push never restarts a flip.
 * @param {number} length
 * @param {number} height
 * @param {Worded} [game] whose spelling it has; an illustration has none
 */
export function board(length, height, game) {
  const rows = Array.from({ length: height }, () => {
    const cells = Array.from({ length }, (_, at) =>
      styled(h("span", { class: "tile", translate: "no" }), { at }),
    );
    return { cells, node: h("div", { class: "row", role: "img" }, cells), key: "", played: false };
  });
  const node = styled(
    h(
      "div",
      "board",
      rows.map((row) => row.node),
    ),
    { length },
  );
  /** @type {Line[] | undefined} */
  let drawn;
  const lang = game && languageOf(game.settings);
  // Only the tiles, since a row's label is in the page's language.
  if (lang) for (const cell of rows.flatMap((row) => row.cells)) cell.lang = lang;
  if (game) learnSpelling(game).then(() => drawn && draw(drawn));

  /** @param {Line[]} lines the last ones, if there are more than fit */
  function draw(lines) {
    const spelling = spellingOf(game);
    const skipped = Math.max(0, lines.length - height);
    for (const [index, row] of rows.entries()) {
      const line = lines[skipped + index];
      const key = JSON.stringify([
        spelling.language,
        skipped,
        !line,
        line?.word,
        line?.marks,
        line?.state,
        line?.cursor,
      ]);
      if (key === row.key) continue;
      const played = Boolean(line && !line.state);
      const fresh = drawn && played && (!row.played || row.node.classList.contains("flip"));
      row.node.className = `row ${line?.state ?? ""} ${fresh ? "flip" : ""}`;
      paint(row, line, skipped + index + 1, spelling);
      Object.assign(row, { key, played });
    }
    const letters = lines.map((line) => line.word ?? "").join("");
    if (letters || spelling.language)
      node.dir = readsRightToLeft(letters, spelling) ? "rtl" : "ltr";
    drawn = lines;
  }

  return {
    node,
    draw,

    /** @param {(at: number) => void} listener for a tile of the row that is being typed */
    onTap(listener) {
      for (const { node, cells } of rows)
        for (const [at, cell] of cells.entries())
          cell.addEventListener("click", () => node.matches(".typing") && listener(at));
    },

    /** @param {number} index */
    shake(index) {
      const row = rows[index];
      if (row) animate(row.node, "shake");
    },
  };
}

/**
 * @param {{node: HTMLElement, cells: HTMLElement[]}} row
 * @param {Line | undefined} line
 * @param {number} number
 * @param {Spelling} spelling
 */
function paint({ node, cells }, line, number, spelling) {
  const word = line?.word ?? "";
  const letters = tiles(tiles(word).length === cells.length ? shown(word, spelling) : word);
  const blank = !line || (Boolean(line.state) && !line.word);
  node.setAttribute("aria-hidden", String(blank));
  const label = blank
    ? t("board.spoken.emptyRow", { number })
    : t("board.spoken.row", { number, letters: rowInWords(line, spelling) });
  node.setAttribute("aria-label", label);
  for (const [at, cell] of cells.entries()) {
    setText(cell, upper(letters[at] ?? "", spelling));
    cell.classList.toggle("next", at === line?.cursor);
    cell.dataset.mark = line?.marks?.[at] ?? (line && !line.state ? "hidden" : "");
  }
}

/**
 * A board that will not change.
 * @param {Line[]} lines
 * @param {number} length
 * @param {Worded} [game]
 */
export function stillBoard(lines, length, game) {
  const { node, draw } = board(length, Math.max(1, lines.length), game);
  draw(lines);
  return node;
}

/** @param {Worded & Revealed} game */
export function answerTiles(game) {
  const word = answerOf(game);
  const { length } = tiles(word);
  const node = stillBoard([{ word, marks: "G".repeat(length) }], length, game);
  node.classList.add("answer");
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", t("board.spoken.answer", { word }));
  return node;
}

/** @param {View} view the other site is not told the game's link, which is all it takes to join */
export const meaningLink = ({ meaning }) =>
  meaning &&
  h(
    "a",
    { class: "meaning", href: meaning, target: "_blank", rel: "noreferrer" },
    t("result.meaning"),
  );

/**
 * For `lang`. English has the rule of a list without a language, so only its name tells.
 * @param {Settings} settings
 */
export const languageOf = ({ language, dictionary }) => language ?? (dictionary === "en" && "en");
