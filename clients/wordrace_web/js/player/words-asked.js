/** Which dictionary a screen is about, and how the screen says so. */

import { h } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { chooseDictionary, chosenDictionary } from "./word-language.js";

/**
 * The dictionary that the address names, or else the remembered one. Undefined is the server's
 * default, which an address asks for with an empty name.
 * @returns {Promise<{dictionary: string | undefined, news: Child}>}
 */
export async function wordsAsked() {
  const named = new URLSearchParams(location.search).get("dictionary");
  if (named !== null) return { dictionary: named || undefined, news: null };
  const news = chosenDictionary() && forgetIfGone(await get("dictionaries"));
  return { dictionary: chosenDictionary(), news };
}

/**
 * @param {DictionaryInfo[]} dictionaries all that the server has
 * @returns {HTMLElement | null} what to tell the player, if their choice is not among them
 */
export function forgetIfGone(dictionaries) {
  const chosen = chosenDictionary();
  if (!chosen || dictionaries.some(({ name }) => name === chosen)) return null;
  chooseDictionary(undefined);
  return h("p", "callout", t("wordLanguage.gone", { language: dictionaryLabel(chosen) }));
}

/**
 * @param {string} route
 * @param {Record<string, string | number | null | undefined>} values those that are missing are left out
 */
export function withQuery(route, values) {
  const given = Object.entries(values).flatMap(([name, value]) =>
    value == null ? [] : [[name, String(value)]],
  );
  return given.length ? `${route}?${new URLSearchParams(given)}` : route;
}

/** @param {string} dictionary */
export const wordsNamed = (dictionary) =>
  t("wordLanguage.named", { language: dictionaryLabel(dictionary) });

/**
 * A title for the top bar, with the language of the words below it.
 * @type {(title: string, dictionary: string) => Child}
 */
export const titleIn = (title, dictionary) => [title, " ", h("small", "", wordsNamed(dictionary))];
