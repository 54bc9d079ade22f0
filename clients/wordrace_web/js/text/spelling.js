/**
 * Typed text as tiles, and tiles as they are shown. Every fact about a language is in the server's
 * `Spelling`, which this only applies. A test holds it equal to `wordrace.rules`.
 */

const segmenter = "Segmenter" in Intl ? new Intl.Segmenter() : null;

/** Stands in a word that is being typed, for a letter that is yet to be chosen. */
export const BLANK = "_";

/** @type {Spelling} the rule of a list without a language */
export const PLAIN = {
  language: null,
  keyboard: [],
  folds: {},
  capitals: {},
  finals: {},
  right_to_left: false,
};

/**
 * A letter of another alphabet is left as it is.
 * @param {string} text
 * @param {Spelling} spelling
 */
export function fold(text, { language, capitals, folds }) {
  if (!language) return normalize(normalize(text).replace(/[ａ-ｚ]/g, plainForms));
  const small = Object.fromEntries(Object.entries(capitals).map(([tile, big]) => [big, tile]));
  const lower = plainForms(replaced(plainForms(text), small).toLowerCase());
  return plainForms(replaced(lower.replace(/[\p{M}\p{Cf}]/gu, ""), folds)).trim();
}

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
 * A whole word, with its last letter in its final form.
 * @type {(word: string, spelling: Spelling) => string}
 */
export const shown = (word, { finals }) => word.slice(0, -1) + replaced(word.slice(-1), finals);

/** @type {(word: string, spelling: Spelling) => string} */
export const upper = (word, { capitals }) => inCapitals(replaced(word, capitals));

/**
 * A game's answer in its true spelling, in capitals, for a line of text. The browser knows a
 * language's capitals, so this waits for no table.
 * @param {Worded & Revealed} game
 */
export const answerInCapitals = (game) => inCapitals(answerOf(game), game.settings.language);

/** @param {Revealed} game */
export const answerOf = ({ answer, answer_spelling }) => answer_spelling ?? answer ?? "";

/**
 * A list without a language says nothing of its direction, so its letters have to.
 * @type {(letters: string, spelling: Spelling) => boolean}
 */
export const readsRightToLeft = (letters, { language, right_to_left }) =>
  language ? right_to_left : /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(letters);

/**
 * A letter whose capital is longer, such as ß, stays as it is.
 * @type {(word: string, language?: string | null) => string}
 */
export function inCapitals(word, language) {
  return word.replace(/./gu, (letter) => {
    const capital = letter.toLocaleUpperCase(language ?? "en");
    return [...capital].length === 1 ? capital : letter;
  });
}

/** @param {string} text composed, with full-width letters and Arabic's joined shapes made plain */
const plainForms = (text) => text.normalize("NFKC");

/** @type {(text: string, table: Record<string, string>) => string} */
const replaced = (text, table) => Array.from(text, (letter) => table[letter] ?? letter).join("");
