/** Making a league. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { chosenDictionary } from "../player/word-language.js";
import { create, get, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { field, form, menu } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";

export const nameField = (value = "") =>
  field(t("league.name"), {
    name: "name",
    limit: "league",
    value,
    required: true,
    autocomplete: "off",
    dir: "auto",
    autofocus: Boolean(value),
    "data-focus": true,
  });

export async function newLeagueScreen() {
  const [info, dictionaries] = await Promise.all([
    serverInfo(),
    /** @type {Promise<DictionaryInfo[]>} */ (get("dictionaries")),
  ]);
  const chosen = dictionaries.find(({ name }) => name === chosenDictionary());
  const daily = menu(
    t("league.dictionary"),
    dictionaries.map(({ name }) => [name, dictionaryLabel(name)]),
    chosen?.name ?? info.daily_dictionary,
    { name: "dictionary" },
  );
  daily.node.append(h("small", "", t("league.dictionaryHint")));
  /** @param {Record<string, string>} values */
  const submit = (values) => goWhenAnswered(create("l", "leagues", values), replaceWith);
  const about = t("league.about");
  return page(
    { title: t("league.new") },
    h(
      "section",
      "card stack",
      h("p", "", about),
      form([nameField(), daily.node], t("league.create"), submit),
    ),
  );
}
