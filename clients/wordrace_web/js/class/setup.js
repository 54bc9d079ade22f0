/** The two forms that take the host's words: a new class, and the words to come in any match. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { inTab } from "../browser/storage.js";
import { listEditor } from "../lists/editor.js";
import { chosenDictionary } from "../player/word-language.js";
import { asRefusal } from "../server/refusal.js";
import { call, create, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dateOf, dotted } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { choice, form, menu } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { givenWords, languageOfWords, saveList } from "./given-words.js";

/** @typedef {Record<string, string>} Values */

/**
 * Words from the dictionary, or the editor's with their order and the time for their clues.
 * @param {Awaited<ReturnType<typeof listEditor>>} editor
 * @param {Values} first
 * @param {Child} [more] another way to fill the editor
 */
function wordFields({ node, dictionary }, first, more) {
  const orders = { false: t("wordList.orderAsListed"), true: t("wordList.orderShuffled") };
  const times = /** @type {Parameters<typeof choice>[2]} */ ({
    during: [t("homework.cluesDuring"), t("class.cluesDuringHint")],
    after: [t("homework.cluesAfter"), t("class.cluesAfterHint")],
  });
  const own = h(
    "div",
    "stack",
    more,
    node,
    choice(t("wordList.order"), "shuffle", orders, first.shuffle),
    choice(t("homework.clues"), "clues", times, first.clues),
  );
  /** @param {string} [source] */
  function show(source) {
    own.hidden = source === "drawn";
    dictionary.node.hidden = !own.hidden;
  }
  show(first.source);
  const sources = { own: t("wordList.sourceOwn"), drawn: t("wordList.sourceDictionary") };
  const source = choice(t("wordList.source"), "source", sources, first.source, show);
  return h("div", "word-list stack", source, dictionary.node, own);
}

/** @param {Values} values */
const howPlayed = ({ shuffle, clues }) => ({ shuffle: shuffle === "true", clues });

export async function newClassScreen() {
  const editor = await listEditor("class", { words: [] }, { dictionary: chosenDictionary() });
  const chosen = /** @type {Values} */ (inTab.read("setup:class") ?? {});
  const parts = /** @type {Parameters<typeof choice>[2]} */ ({
    false: [t("class.onlyHost"), t("class.onlyHostHint")],
    true: [t("class.playToo"), t("class.playTooHint")],
  });
  const fields = [
    editor.unsaved,
    editor.titleField,
    wordFields(editor, chosen),
    choice(t("class.yourPart"), "host_plays", parts, chosen.host_plays),
  ];
  /** @param {Values} values */
  async function makeClass(values) {
    const own = values.source === "own" ? await editor.finished() : null;
    const title = editor.title();
    const dictionary = editor.dictionary.select.value;
    const settings = { dictionary, host_plays: values.host_plays === "true" };
    const words = own && { ...own, ...howPlayed(values) };
    const path = await create("m", "matches", { ...words, title, settings });
    inTab.write("setup:class", null);
    try {
      editor.done(own ? await saveList(title, own) : undefined);
    } catch (error) {
      // The class goes ahead, and the form keeps its draft.
      toast(t("class.listNotSaved", { reason: asRefusal(error).message }));
    }
    return path;
  }
  const node = form(fields, t("class.create"), (values) =>
    goWhenAnswered(makeClass(values), replaceWith),
  );
  node.addEventListener("change", () =>
    inTab.write("setup:class", Object.fromEntries(new FormData(node))),
  );
  const screen = page(
    { title: t("class.new"), tools: link(t("lists.mine"), "lists", "button small quiet") },
    h("section", "card stack", node, h("small", "", t("class.listIsSaved"))),
  );
  screen.classList.add("for-lists");
  return screen;
}

/** @param {MatchView} match */
export async function openWords(match) {
  const [words, lists] = await Promise.all([
    wordsToCome(match),
    /** @type {Promise<ListSummary[]>} */ (get("me/lists")),
  ]);
  const settings = { ...match.settings, language: languageOfWords(match, words) };
  const editor = await listEditor(`match:${match.id}`, { words }, settings);
  const drawn = match.word_count === null;
  const source = drawn && !editor.isChanged() ? "drawn" : "own";
  const first = { source, shuffle: String(match.shuffle), clues: match.clues };
  const fields = [
    editor.unsaved,
    wordFields(editor, first, lists.length > 0 && savedListMenu(lists, editor.add)),
    h("small", "", t("class.wordsToComeHint")),
  ];
  /** @param {Values} values words that have not been touched are left out, and so stay as they are */
  async function changes(values) {
    const settings = { dictionary: editor.dictionary.select.value };
    if (values.source === "drawn") return drawn ? { settings } : { settings, words: null };
    if (!drawn && !editor.isChanged()) return howPlayed(values);
    return { settings, ...(await editor.finished()), ...howPlayed(values) };
  }
  const dialog = openDialog(
    t("class.wordsToCome"),
    form(fields, t("matchSettings.save"), async (values) => {
      await call("PATCH", `matches/${match.id}`, await changes(values));
      editor.done();
      dialog.close();
    }),
  );
  dialog.classList.add("for-lists");
  dialog.querySelector("form")?.classList.add("long");
}

/** @type {(lists: ListSummary[], add: (list: SavedList) => void) => HTMLElement} */
function savedListMenu(lists, add) {
  /** @type {[string, string][]} */
  const options = lists.map((list) => [list.id, dotted(list.title, dateOf(list.changed_at))]);
  const { select, node } = menu(t("class.addSavedList"), [["", "…"], ...options], "");
  const problem = h("small", { class: "problem", role: "status" });
  select.addEventListener("change", async () => {
    problem.textContent = "";
    try {
      if (select.value) add(await get(`lists/${select.value}`));
    } catch (error) {
      problem.textContent = asRefusal(error).message;
    }
  });
  return h("div", "", node, problem);
}

/** @param {MatchView} match */
async function wordsToCome(match) {
  const { words = [], entries = [] } = (await givenWords(match)) ?? {};
  const toCome = new Set(words);
  return entries.filter(({ word }) => toCome.has(word));
}
