/** The form that sets a saved list as homework. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { inTab } from "../browser/storage.js";
import { SETTINGS } from "../game/settings.js";
import { welcomeScreen } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { LIMITS } from "../server/options.js";
import { asRefusal, Refusal } from "../server/refusal.js";
import { create, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { link } from "../widgets/controls.js";
import { choice, field, form } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { notice } from "../widgets/notice.js";
import { closesAt, closingFields } from "./closing.js";

/** @param {Visit} visit */
export async function newHomeworkScreen({ id }) {
  if (!currentPlayer()) return welcomeScreen();
  try {
    return setupPage(await get(`lists/${id}`));
  } catch (error) {
    const { code, message } = asRefusal(error);
    if (code !== "not_found") throw error;
    const lists = link(t("home.lists"), "lists", "button primary");
    return notice(t("homework.new"), `${message}.`, lists);
  }
}

/** @param {SavedList} list */
function setupPage({ id, title, words, language }) {
  const draft = `homework:${id}`;
  const last = /** @type {Record<string, string>} */ (inTab.read(draft) ?? { title });
  const count = words.length;
  let deleted = false;

  /** @param {Record<string, string>} values */
  async function submit(values) {
    const ends = [Number(values.from ?? 1), Number(values.to ?? count)];
    const chosen = words.slice(Math.min(...ends) - 1, Math.max(...ends));
    const made = create("c", "challenges", {
      ...(deleted || chosen.length < count ? { words: chosen, language } : { list: id }),
      title: values.title?.trim() || title,
      clues: values.clues,
      shuffle: values.shuffle === "true",
      max_guesses: Number(values.max_guesses),
      closes_at: closesAt(values),
    });
    try {
      await goWhenAnswered(made, replaceWith);
      inTab.write(draft, null);
    } catch (error) {
      if (asRefusal(error).reason !== "no_such_list") throw error;
      deleted = true;
      throw new Refusal({ code: "not_found", detail: t("homework.listDeleted") });
    }
  }

  const fields = [
    field(t("matchSettings.title"), {
      name: "title",
      limit: "title",
      dir: "auto",
      value: last.title,
    }),
    count > LIMITS.homework
      ? range(count, last)
      : h("p", "", count > 1 ? t("lists.wordCount", { count }) : t("homework.oneWord")),
    words.some(({ clue }) => clue) &&
      choice(
        t("homework.clues"),
        "clues",
        { during: t("homework.cluesDuring"), after: t("homework.cluesAfter") },
        last.clues,
      ),
    choice(
      t("wordList.order"),
      "shuffle",
      {
        false: t("wordList.orderAsListed"),
        true: [t("wordList.orderShuffled"), t("homework.shuffledHint")],
      },
      last.shuffle,
    ),
    SETTINGS.max_guesses.control?.("max_guesses", { kind: "homework", last, dictionaries: [] }),
    closingFields(last),
  ];
  const node = form(fields, t("homework.set"), submit);
  node.addEventListener("input", () => inTab.write(draft, Object.fromEntries(new FormData(node))));
  return page({ title: t("homework.new"), back: `lists/${id}` }, h("section", "card", node));
}

/** @type {(count: number, last: Record<string, string>) => Child} */
function range(count, { from = "1", to = String(LIMITS.homework) }) {
  const number = { type: "number", inputmode: "numeric", required: true, min: 1, max: count };
  return [
    h("p", "callout", t("homework.tooManyWords", { count, most: LIMITS.homework })),
    h(
      "div",
      "fields",
      field(t("homework.fromWord"), { ...number, name: "from", value: from }),
      field(t("homework.toWord"), { ...number, name: "to", value: to }),
    ),
  ];
}
