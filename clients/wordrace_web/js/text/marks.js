/** Presenting the server's marks. A test holds this equal to `wordrace.rules`. */

import { t } from "./catalogue.js";
import { tiles } from "./spelling.js";

const PRAISE = [
  t("praise.solvedIn1"),
  t("praise.solvedIn2"),
  t("praise.solvedIn3"),
  t("praise.solvedIn4"),
];

/**
 * The best mark that each tried letter has had.
 * @param {Line[]} rows
 */
export function keyMarks(rows) {
  /** @type {Map<string, string>} */
  const keys = new Map();
  for (const { word, marks } of rows) {
    for (const [at, tile] of tiles(word ?? "").entries()) {
      const mark = marks?.[at];
      if (mark && "BYG".indexOf(mark) >= "BYG".indexOf(keys.get(tile) ?? "B")) keys.set(tile, mark);
    }
  }
  return keys;
}

/**
 * @param {number} guesses
 * @param {number} limit
 */
export function winMessage(guesses, limit) {
  return guesses === limit
    ? t("praise.solvedOnLastGuess")
    : (PRAISE[guesses - 1] ?? t("praise.solvedLater"));
}

/**
 * @param {Settings} settings
 * @param {Line[]} rows
 * @param {boolean} highContrast
 * @param {Spelling} spelling
 * @param {string} note from `dailyNote`
 */
export function shareText(settings, rows, highContrast, spelling, note) {
  const marks = rows.map((row) => row.marks ?? "");
  const score = /^G+$/.test(marks.at(-1) ?? "") ? marks.length : "X";
  const number = settings.number === null ? "" : ` ${settings.number}`;
  const series = settings.series ? ` ${settings.series}` : "";
  const star = settings.difficulty === "normal" ? "" : "*";
  // The mark keeps a right-to-left chat from turning the row round again.
  const mirrored = (/** @type {string} */ row) => `\u200e${[...row].reverse().join("")}`;
  const squares = (spelling.right_to_left ? marks.map(mirrored) : marks)
    .join("\n")
    .replaceAll("G", highContrast ? "🟧" : "🟩")
    .replaceAll("Y", highContrast ? "🟦" : "🟨")
    .replaceAll("B", "⬛");
  const heading = `Wordrace${series}${number} ${score}/${settings.max_guesses}${star}`;
  return `${heading}${note && ` (${note})`}\n\n${squares}`.trimEnd();
}
