/** The page's text. The server chooses a catalogue from static/text, and sends it with this script. */

/** @typedef {string | number | null | undefined} Filling */

const { entries, languages } = CATALOGUE;

/** By code, each language that the page can speak, named in itself. */
export const pageLanguages = languages;

/** The page's language for `Intl`, such as "en-GB". `<html lang>` has the bare code. */
export const language = String(entries["catalogue.locale"]);

const PLACEHOLDER = /\{(\w+)\}/g;

const numbers = new Intl.NumberFormat(language);
const counts = new Intl.PluralRules(language);
const places = new Intl.PluralRules(language, { type: "ordinal" });

/**
 * A sentence with its placeholders filled. `count` chooses among plural forms. A number is written
 * as the language writes it, so pass a year or a code as a string.
 * @param {string} key
 * @param {Record<string, Filling>} [values]
 */
export const t = (key, values) => rich(key, values).join("");

/**
 * Like `t`, but a value may be an element, and the pieces are children for `h`.
 * @param {string} key
 * @param {Record<string, Filling | Node>} [values]
 * @returns {(string | Node)[]}
 */
export function rich(key, values = {}) {
  return filled(key, counts.select(Number(values.count)), values);
}

/** @param {number} place */
export const ordinal = (place) =>
  filled("number.ordinal", places.select(place), { place }).join("");

/**
 * "Ada, Bob and Cy", or with "disjunction", "Ada, Bob or Cy".
 * @param {string[]} items
 * @param {Intl.ListFormatType} [type]
 */
export const list = (items, type) => new Intl.ListFormat(language, { type }).format(items);

/**
 * Whether there is such an entry, and `values` has all that it needs.
 * @param {string} key
 * @param {object} values
 */
export function canSay(key, values) {
  if (!Object.hasOwn(entries, key)) return false;
  return [...JSON.stringify(entries[key]).matchAll(PLACEHOLDER)].every(
    ([, name = ""]) => name in values,
  );
}

/**
 * @param {string} key
 * @param {Intl.LDMLPluralRule} form
 * @param {Record<string, Filling | Node>} values
 */
function filled(key, form, values) {
  const entry = entries[key];
  if (entry === undefined) throw new Error(`The catalogue has no ${key}`);
  const sentence = typeof entry === "string" ? entry : (entry[form] ?? entry.other ?? "");
  // Splitting leaves the placeholders' names at the odd places.
  return sentence.split(PLACEHOLDER).map((piece, at) => {
    if (at % 2 === 0) return piece;
    if (!(piece in values)) throw new Error(`${key} needs a value for ${piece}`);
    const value = values[piece];
    return typeof value === "number" ? numbers.format(value) : (value ?? "");
  });
}
