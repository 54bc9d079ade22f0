/** The two forms that take the host's words: a new class, and the words to come in any match. */

import { h, stylesheet } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { chosenDictionary } from "../player/word-language.js";
import { asRefusal } from "../server/refusal.js";
import { call, create, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { openDialog } from "../widgets/dialog.js";
import { choice, field, form } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { wordList } from "./word-list.js";

export async function newClassScreen() {
  const [list] = await Promise.all([
    wordList([], false, { dictionary: chosenDictionary() }),
    stylesheet("class"),
  ]);
  const fields = [
    field(t("matchSettings.title"), {
      name: "title",
      limit: "title",
      dir: "auto",
      placeholder: t("class.titleExample"),
    }),
    list.node,
    choice(t("class.yourPart"), "host_plays", {
      false: [t("class.onlyHost"), t("class.onlyHostHint")],
      true: [t("class.playToo"), t("class.playTooHint")],
    }),
  ];
  /** @param {Record<string, string>} values */
  async function submit({ title, host_plays }) {
    const changes = await list.changes();
    const settings = { ...changes.settings, host_plays: host_plays === "true" };
    const made = create("m", "matches", { ...changes, title, settings });
    await goWhenAnswered(made, replaceWith);
  }
  return page(
    { title: t("class.new") },
    h("section", "card", form(fields, t("class.create"), submit)),
  );
}

/** @param {MatchView} match */
export async function openWords(match) {
  const [words] = await Promise.all([wordsToCome(match), stylesheet("class")]);
  const list = await wordList(words, match.shuffle, match.settings);
  const hint = t("class.wordsToComeHint");
  const dialog = openDialog(
    t("class.wordsToCome"),
    form([list.node, h("small", "", hint)], t("matchSettings.save"), async () => {
      await call("PATCH", `matches/${match.id}`, await list.changes());
      dialog.close();
    }),
  );
}

/** @param {MatchView} match */
async function wordsToCome({ id, word_count }) {
  if (word_count === null) return null;
  try {
    return /** @type {MatchWords} */ (await get(`matches/${id}/words`)).words;
  } catch (error) {
    // A later host cannot see an earlier one's words, but can replace them.
    if (asRefusal(error).reason === "not_your_words") return [];
    throw error;
  }
}
