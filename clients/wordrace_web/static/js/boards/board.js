/** A grid of tiles. A mark is a shape as well as a colour: square, circle or slash. */

import { animate, h, setText, styled } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { readsRightToLeft, tiles, upper } from "../text/spelling.js";
import { rowInWords } from "../text/wording.js";

/**
 * The tiles stay in place from one `draw` to the next, so that a push never restarts a flip.
 * @param {number} length
 * @param {number} height
 */
export function board(length, height) {
  const rows = Array.from({ length: height }, () => {
    const cells = Array.from({ length }, (_, at) => styled(h("span", "tile"), { at }));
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
  let drawn = false;

  return {
    node,

    /**
     * @param {Line[]} lines the last ones, if there are more than fit
     */
    draw(lines) {
      const skipped = Math.max(0, lines.length - height);
      for (const [index, row] of rows.entries()) {
        const line = lines[skipped + index];
        const key = JSON.stringify([skipped, line?.word, line?.marks, line?.state]) + Boolean(line);
        if (key === row.key) continue;
        const played = Boolean(line && !line.state);
        const fresh = drawn && played && (!row.played || row.node.classList.contains("flip"));
        row.node.className = `row ${line?.state ?? ""} ${fresh ? "flip" : ""}`;
        paint(row, line, skipped + index + 1);
        Object.assign(row, { key, played });
      }
      const letters = lines.map((line) => line.word ?? "").join("");
      if (letters) node.dir = readsRightToLeft(letters) ? "rtl" : "ltr";
      drawn = true;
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
 */
function paint({ node, cells }, line, number) {
  const letters = tiles(line?.word ?? "");
  const blank = !line || (Boolean(line.state) && !line.word);
  node.setAttribute("aria-hidden", String(blank));
  const label = blank
    ? t("board.spoken.emptyRow", { number })
    : t("board.spoken.row", { number, letters: rowInWords(line) });
  node.setAttribute("aria-label", label);
  for (const [at, cell] of cells.entries()) {
    setText(cell, upper(letters[at] ?? ""));
    cell.dataset.mark = line?.marks?.[at] ?? (line && !line.state ? "hidden" : "");
  }
}

/**
 * A board that will not change.
 * @param {Line[]} lines
 * @param {number} length
 */
export function stillBoard(lines, length) {
  const { node, draw } = board(length, Math.max(1, lines.length));
  draw(lines);
  return node;
}

/** @param {string} word */
export function answerTiles(word) {
  const { length } = tiles(word);
  const node = stillBoard([{ word, marks: "G".repeat(length) }], length);
  node.classList.add("answer");
  node.firstElementChild?.setAttribute("aria-label", t("board.spoken.answer", { word }));
  return node;
}
