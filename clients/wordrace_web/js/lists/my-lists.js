/** The lists that the player has saved. Each is one press from a class or from homework. */

import { h } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { create, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { languageName } from "../text/dictionaries.js";
import { dateOf, dotted, isolated } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption, page } from "../widgets/layout.js";
import { wayBackIn } from "./way-back.js";

/** @param {ListSummary} list */
export const classFrom = ({ id }) =>
  create("m", "matches", { list: id, settings: { host_plays: false } });

export async function myListsScreen() {
  /** @type {ListSummary[]} */
  const lists = await get("me/lists");
  const screen = page(
    { title: t("lists.mine") },
    link(t("lists.new"), "lists/new", "button primary"),
    lists.length
      ? [wayBackIn(), h("ul", "list card shelf", lists.map(item))]
      : h("p", "lead centred", t("lists.none")),
  );
  screen.classList.add("for-lists");
  return screen;
}

/** @param {ListSummary} list */
function item(list) {
  const { id, title, language, word_count, changed_at } = list;
  const facts = dotted(
    t("lists.wordCount", { count: word_count }),
    language !== null && language !== "none" && languageName(language),
    dateOf(changed_at),
  );
  const ways = [
    button(t("lists.startClass"), () => goWhenAnswered(classFrom(list)), "button small"),
    link(t("homework.set"), `lists/${id}/homework`, "button small"),
  ];
  return h(
    "li",
    "",
    link([caption(isolated(title), facts), icon("next")], `lists/${id}`, "spread"),
    h("div", { class: "actions", role: "group", "aria-label": title }, ways),
  );
}
