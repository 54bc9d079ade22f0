/** Naming a dictionary for a person. */

import { language, pageLanguages, t } from "./catalogue.js";

const languageNames = new Intl.DisplayNames(language, { type: "language" });

/**
 * A shipped language in the page's language, and a host's dictionary by its own name. Each
 * shipped list has a catalogue, which tells it from a host's "cs" that is not Czech.
 * @param {string} name
 */
export function dictionaryLabel(name) {
  return (Object.hasOwn(pageLanguages, name) && languageNames.of(name)) || name;
}

/** @param {string} code of any language, which is named in the page's */
export const languageName = (code) => languageNames.of(code) ?? code;

/**
 * Which words a game is played with. It is empty for the shipped ones in the page's language.
 * @param {Settings} settings
 * @param {boolean} [unlisted] a match's own words are not all in its dictionary, so that tells nothing
 */
export function wordsOf({ dictionary, language: given }, unlisted = false) {
  const shipped = Object.hasOwn(pageLanguages, dictionary);
  const code = given ?? (shipped && !unlisted && dictionary);
  const foreign = code && code !== language.split("-")[0] && languageName(code);
  const name = shipped ? foreign : foreign ? `${dictionary} (${foreign})` : dictionary;
  return name ? t("setting.dictionaryChip", { dictionary: name }) : "";
}
