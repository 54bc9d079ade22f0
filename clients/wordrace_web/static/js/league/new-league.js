/** Making a league. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { create } from "../server/rest.js";
import { field, form } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";

export function newLeagueScreen() {
  const name = field("Name of the league", {
    name: "name",
    required: true,
    autocomplete: "off",
    dir: "auto",
    "data-focus": true,
  });
  /** @param {Record<string, string>} values */
  const submit = (values) => goWhenAnswered(create("l", "leagues", values), replaceWith);
  const about = [
    "Everybody does the daily when it suits them, and the league keeps the score for the day, ",
    "the week and the month. It shows how many guesses each took, and never a letter.",
  ];
  return page(
    { title: "New league" },
    h("section", "card stack", h("p", "", about), form(name, "Create league", submit)),
  );
}
