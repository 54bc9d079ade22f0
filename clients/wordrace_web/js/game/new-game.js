/** The settings of a new solo game or challenge. The last ones used come back. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { onDevice } from "../browser/storage.js";
import { chooseDictionary, chosenDictionary } from "../player/word-language.js";
import { forgetIfGone } from "../player/words-asked.js";
import { create, createGame, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { field, form, VERBATIM } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { SETTINGS } from "./settings.js";

/** @param {Visit} visit */
export async function newGameScreen({ part: kind }) {
  /** @type {DictionaryInfo[]} */
  const dictionaries = await get("dictionaries");
  const news = forgetIfGone(dictionaries);
  const last = /** @type {Record<string, string>} */ (onDevice.read(`setup:${kind}`) ?? {});
  const offered = chosenDictionary() ?? last.dictionary ?? "en";
  last.dictionary = offered;
  const asked = Object.entries(SETTINGS).filter(([, { race }]) => !race);
  /** @param {boolean} more */
  const fields = (more) =>
    asked.map(
      ([name, { control, folded = false }]) =>
        folded === more && control?.(name, { kind, last, dictionaries }),
    );

  /** @param {Record<string, string>} values */
  async function submit({ word = "", ...values }) {
    /** @type {Record<string, unknown>} */
    const settings = {};
    for (const [name, { read = String }] of asked) {
      if (values[name]) settings[name] = read(values[name]);
    }
    // Only the server can count a word's tiles: in French, œ is two.
    if (word.trim()) Object.assign(settings, { word, length: undefined });
    const made =
      kind === "challenge"
        ? create("c", "challenges", settings)
        : createGame({ ...settings, mode: kind });
    await goWhenAnswered(made, replaceWith);
    onDevice.write(`setup:${kind}`, values);
    if (values.dictionary !== offered) chooseDictionary(values.dictionary);
  }

  /** @type {(title: string, verb: string, ...content: Child[]) => HTMLElement} */
  const screen = (title, verb, ...content) =>
    page({ title }, news, h("section", "card", form(h("div", "fields", content), verb, submit)));
  const secret = /** @type {const} */ ({ ...VERBATIM, name: "word", limit: "word", dir: "auto" });
  if (kind === "challenge") {
    const hint = t("newGame.challengeHint");
    const word = field(
      t("newGame.yourWord"),
      { ...secret, required: true, "data-focus": true },
      hint,
    );
    return screen(
      t("newGame.challengeTitle"),
      t("newGame.createChallenge"),
      word,
      fields(false),
      fields(true),
    );
  }
  const hint = t("newGame.chosenWordHint");
  const folded = h("div", "fields", fields(true), field(t("newGame.chooseWord"), secret, hint));
  const all = [fields(false), h("details", "", h("summary", "", t("newGame.moreOptions")), folded)];
  return screen(t("game.title.solo"), t("newGame.play"), all);
}
