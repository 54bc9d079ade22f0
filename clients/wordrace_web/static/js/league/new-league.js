/** Making a league. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { create } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { field, form } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";

export function newLeagueScreen() {
  const name = field(t("league.name"), {
    name: "name",
    required: true,
    autocomplete: "off",
    dir: "auto",
    "data-focus": true,
  });
  /** @param {Record<string, string>} values */
  const submit = (values) => goWhenAnswered(create("l", "leagues", values), replaceWith);
  const about = t("league.about");
  return page(
    { title: t("league.new") },
    h("section", "card stack", h("p", "", about), form(name, t("league.create"), submit)),
  );
}
