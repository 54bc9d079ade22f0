/** Naming a dictionary for a person. */

import { language, pageLanguages } from "./catalogue.js";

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
