/** Choosing the language of the words, and offering the browser's to somebody who has not chosen. */

import { h } from "../browser/dom.js";
import { onDevice } from "../browser/storage.js";
import { chooseDictionary, chosenDictionary } from "../player/word-language.js";
import { language, t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { button } from "../widgets/controls.js";
import { menu } from "../widgets/forms.js";

/** What the server gives to any game but a daily, if no dictionary is named. */
export const USUAL_DICTIONARY = "en";
const DECLINED = "language-declined";

/**
 * For a line in a list, which names its language unless that goes without saying.
 * @param {string} dictionary
 */
export const unusualWords = (dictionary) =>
  (dictionary !== USUAL_DICTIONARY || dictionary !== (chosenDictionary() ?? dictionary)) &&
  dictionaryLabel(dictionary);

/**
 * @param {DictionaryInfo[]} dictionaries
 * @param {string} daily the dictionary of the server's default daily
 * @param {() => void} onChosen
 */
export function languageMenu(dictionaries, daily, onChosen) {
  // Where the default daily has words of its own, no one dictionary stands for "not chosen".
  const mixed = daily !== USUAL_DICTIONARY;
  const options = dictionaries
    .map(({ name }) => /** @type {[string, string]} */ ([name, dictionaryLabel(name)]))
    .sort(([, one], [, other]) => one.localeCompare(other, language));
  if (mixed) options.unshift(["", t("wordLanguage.serversDefault")]);
  const shown = chosenDictionary() ?? (mixed ? "" : daily);
  const { node, select } = menu(t("wordLanguage.label"), options, shown);
  const hint = h(
    "small",
    { hidden: shown !== "" },
    t("wordLanguage.serverChoiceHint", {
      dailyLanguage: dictionaryLabel(daily),
      otherLanguage: dictionaryLabel(USUAL_DICTIONARY),
    }),
  );

  const offered = !chosenDictionary() && !onDevice.read(DECLINED) && toOffer(dictionaries, daily);
  const offer = offered && offerOf(offered, choose);

  /** @param {string} name empty to leave it to the server */
  function choose(name) {
    select.value = name;
    chooseDictionary(name || undefined);
    if (!name) onDevice.write(DECLINED, true);
    hint.hidden = name !== "";
    if (offer) offer.remove();
    select.focus();
    onChosen();
  }
  select.addEventListener("change", () => choose(select.value));
  node.classList.add("beside");
  return h("section", "stack tight", offer, node, hint);
}

/**
 * The dictionary in the first of the browser's languages that the server has words in, unless
 * the player gets those words anyway.
 * @param {DictionaryInfo[]} dictionaries
 * @param {string} daily
 */
function toOffer(dictionaries, daily) {
  const called = (/** @type {string} */ name) => dictionaries.find((one) => one.name === name);
  const [best] = navigator.languages.flatMap((tag) => {
    const [code = ""] = tag.split("-");
    return called(code) ?? dictionaries.find((one) => one.language === code) ?? [];
  });
  // A host's daily list that names no language may well be in English.
  return best?.name === USUAL_DICTIONARY && !called(daily)?.language ? undefined : best;
}

/**
 * @param {DictionaryInfo} dictionary
 * @param {(name: string) => void} accept
 */
function offerOf({ name, language: code }, accept) {
  const names = new Intl.DisplayNames(language, { type: "language" });
  const values = { language: names.of(code ?? name) };
  function decline() {
    onDevice.write(DECLINED, true);
    node.parentElement?.querySelector("select")?.focus();
    node.remove();
  }
  const answers = [
    button(t("wordLanguage.acceptOffer", values), () => accept(name), "button primary"),
    button(t("wordLanguage.declineOffer"), decline),
  ];
  const node = h(
    "div",
    "callout stack tight",
    h("p", "", t("wordLanguage.offer", values)),
    h("div", "actions", answers),
  );
  return node;
}
