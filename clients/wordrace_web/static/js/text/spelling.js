/** Typed text as tiles. A test holds this equal to `wordrace.rules`. */

const segmenter = "Segmenter" in Intl ? new Intl.Segmenter() : null;

/** @param {string} text */
export function normalize(text) {
  return text.trim().toLowerCase().replaceAll("i\u0307", "i").replaceAll("ς", "σ").normalize("NFC");
}

/**
 * @param {string} word
 * @returns {string[]} its grapheme clusters
 */
export function tiles(word) {
  if (!segmenter) return word.match(/\P{M}\p{M}*/gu) ?? [];
  return Array.from(segmenter.segment(word), (piece) => piece.segment);
}

/**
 * Capitals for display. A letter whose capital is longer, such as ß, stays as it is.
 * @param {string} word
 */
export function upper(word) {
  return Array.from(word, (c) => ([...c.toUpperCase()].length === 1 ? c.toUpperCase() : c)).join(
    "",
  );
}

/** @param {string} text */
export function readsRightToLeft(text) {
  return /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(text);
}
