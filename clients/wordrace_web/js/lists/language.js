/** The language of a host's words, and the dictionary that goes with it. */

import { h } from "../browser/dom.js";
import { get, serverInfo } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { dictionaryLabel, languageName } from "../text/dictionaries.js";
import { menu } from "../widgets/forms.js";

/** @param {DictionaryInfo} [dictionary] English has no table of its own, so only its name tells */
const languageOf = (dictionary) =>
  dictionary?.language ?? (dictionary?.name === "en" ? "en" : "none");

/**
 * Two menus that follow each other: the dictionary to draw words from, and the language of a list.
 * A dictionary of the list's language, if the server has one, supplies the allowed guesses.
 * @param {{dictionary?: string, language?: string | null}} first
 */
export async function languageMenus(first) {
  const [info, dictionaries] = await Promise.all([
    serverInfo(),
    /** @type {Promise<DictionaryInfo[]>} */ (get("dictionaries")),
  ]);
  const called = (/** @type {string | undefined} */ name) =>
    dictionaries.find((one) => one.name === name);
  const usual = called(first.dictionary) ?? called("en");
  const dictionary = menu(
    t("wordList.dictionary"),
    dictionaries.map(({ name }) => [name, dictionaryLabel(name)]),
    usual?.name,
  );
  /** @type {[string, string][]} */
  const codes = info.languages.map((code) => [code, languageName(code)]);
  codes.sort(([, a], [, b]) => a.localeCompare(b, language));
  const plain = first.language === null && usual?.language;
  const spelling = menu(
    t("wordList.language"),
    [...codes, ["none", t("wordList.noLanguage")]],
    first.language ?? (plain ? "none" : languageOf(usual)),
  );
  spelling.node.append(h("small", "", t("wordList.languageHint")));

  dictionary.select.addEventListener("change", () => {
    spelling.select.value = languageOf(called(dictionary.select.value));
    spelling.select.dispatchEvent(new Event("change"));
  });
  spelling.select.addEventListener("change", () => {
    const code = spelling.select.value;
    const choices = [called(dictionary.select.value), usual, ...dictionaries];
    const fitting = choices.find(
      (one) => one && (code === "none" ? !one.language : languageOf(one) === code),
    );
    if (fitting) dictionary.select.value = fitting.name;
  });
  return { dictionary, spelling };
}

/**
 * Chooses a language as a person would, so that a form around the menu takes back its complaint.
 * @param {ReturnType<typeof menu>} spelling
 * @param {string} code
 */
export function readAs({ select }, code) {
  select.value = code;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
}
