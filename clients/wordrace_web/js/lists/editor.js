/** The one editor of words and clues: for a saved list, a new class and a match's words to come. */

import { fill, h } from "../browser/dom.js";
import { asRefusal, Refusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { confirmed } from "../widgets/dialog.js";
import { field } from "../widgets/forms.js";
import { readDraft, writeDraft } from "./draft.js";
import { languageMenus, readAs } from "./language.js";
import { isSetAside, needsMending, reasonInWords } from "./report.js";
import { listSource, TYPING_PAUSE_MS } from "./source.js";
import { isBlank, isSkipped, rowOf, wordTable } from "./table.js";

/** @typedef {import("./table.js").Row} Row */
/** @typedef {import("./draft.js").Kept} Kept */

// The server's limit.
const MOST_WORDS = 1000;

/** @param {Kept} draft all of it that the teacher can change */
const contentOf = ({ title, language, rows, text }) =>
  JSON.stringify([
    title,
    language,
    text,
    rows.flatMap((r) => (isBlank(r) ? [] : [r.word, r.clue])),
  ]);

/** @param {string} detail */
const refusal = (detail) => new Refusal({ code: "bad_request", detail });

/**
 * @param {string} name under which its draft is kept
 * @param {{title?: string, words: Entry[], changed_at?: number}} first
 * @param {Parameters<typeof languageMenus>[0]} settings to begin with
 */
export async function listEditor(name, first, settings) {
  const { dictionary, spelling } = await languageMenus(settings);
  const titleField = field(t("matchSettings.title"), {
    limit: "title",
    dir: "auto",
    placeholder: t("class.titleExample"),
    oninput: keep,
  });
  const title = /** @type {HTMLInputElement} */ (titleField.querySelector("input"));
  const trouble = h("p", { class: "problem", role: "status" });
  const unsaved = h(
    "div",
    "callout spread",
    h("span", "", t("lists.unsaved")),
    button(t("lists.discard"), discard, "button small quiet"),
  );

  /**
   * The rows that the box or the file stands for. Reading it again replaces them.
   * @type {Set<Row>}
   */
  let read = new Set();
  const table = wordTable((touched) => {
    if (touched.some((row) => read.has(row))) source.letGo();
    checkSoon();
  });
  const source = listSource(spelling, {
    onTyping: keep,
    onLetGo: () => read.clear(),
    onRead(entries) {
      if (!entries.length && !read.size) return;
      const others = table.rows().filter((row) => !read.has(row) && !isBlank(row));
      read = new Set(entries);
      table.show([...others, ...entries]);
      checkSoon();
    },
  });

  /** @returns {Kept} */
  function draft() {
    const text = source.unread();
    const rows = table.rows().filter((row) => !(text && read.has(row)));
    return { title: title.value, language: spelling.select.value, rows, text };
  }

  let savedAt = first.changed_at;
  let stored = "";
  let sent = "";
  let timer = 0;
  let edits = 0;

  function keep() {
    const now = draft();
    const same = contentOf(now) === stored;
    if (same) unsaved.hidden = true;
    const worthKeeping = !same || (savedAt && now.rows.some(isSkipped));
    if (name) writeDraft(name, worthKeeping ? { ...now, savedAt: same ? savedAt : 0 } : null);
  }

  function checkSoon() {
    edits++;
    keep();
    clearTimeout(timer);
    const complain = (/** @type {unknown} */ error) => fill(trouble, asRefusal(error).message);
    timer = setTimeout(() => check().catch(complain), TYPING_PAUSE_MS);
  }

  /** @returns {Promise<boolean>} whether the answer is about the table as it now stands */
  async function check() {
    clearTimeout(timer);
    const turn = edits;
    const rows = table.rows().filter((row) => !isBlank(row) && !isSetAside(row));
    const words = rows.map(({ word, clue }) => ({ word, clue }));
    /** @type {CheckedEntries} */
    const { entries } = words.length
      ? await call("POST", "word-lists/check", { words, language: spelling.select.value })
      : { entries: [] };
    if (turn !== edits) return false;
    for (const [index, { word, reason, gives_away }] of entries.entries())
      Object.assign(rows[index] ?? {}, { played: word, reason, gives_away });
    fill(trouble);
    table.mark();
    return true;
  }

  /** @param {Kept} kept */
  function load({ title: given, language, rows, text }) {
    title.value = given;
    table.show(rows);
    source.begin(text);
    if (language !== spelling.select.value) readAs(spelling, language);
  }

  let usual = spelling.select.value;
  const original = () => ({
    title: first.title ?? "",
    language: usual,
    rows: first.words.map(rowOf),
    text: "",
  });

  async function discard() {
    if (!(await confirmed(t("lists.discardQuestion"), [], t("lists.discard")))) return;
    load(original());
    stored = contentOf(draft());
    checkSoon();
  }

  const found = readDraft(name);
  const unchanged = found?.savedAt ? { ...found, title: first.title ?? "" } : null;
  const saved = unchanged && unchanged.savedAt === savedAt ? unchanged : original();
  const kept = found && !unchanged ? found : saved;
  stored = contentOf(saved);
  load(kept);
  unsaved.hidden = contentOf(kept) === stored;
  spelling.select.addEventListener("change", checkSoon);
  if (kept.rows.length) checkSoon();

  return {
    /** The parts, for a form to lay out. `dictionary` follows the language of the words. */
    unsaved,
    titleField,
    dictionary,
    node: h("div", "list-editor stack", spelling.node, source.node, table.node, trouble),
    title: () => title.value.trim(),
    isChanged: () => contentOf(draft()) !== stored || source.isWaiting(),

    /** @param {SavedList} list an empty table takes its language too */
    add({ words, language }) {
      source.letGo();
      if (table.rows().every(isBlank)) readAs(spelling, language ?? "en");
      table.show([...table.rows(), ...words.map(rowOf)]);
      checkSoon();
    },

    /** The words that can be played. It is refused while something has to be mended first. */
    async finished() {
      await source.finish();
      while (!(await check()));
      const rows = table.rows().filter((row) => !isBlank(row));
      const faulty = rows.find(needsMending);
      if (faulty) {
        table.pointAtClue(faulty);
        throw refusal(`${faulty.word}: ${reasonInWords(faulty.reason ?? "")}`);
      }
      const words = rows.flatMap(({ word, played = word, clue, reason }) =>
        reason ? [] : { word: played, clue },
      );
      const count = words.length;
      if (!count) throw refusal(rows.length ? t("lists.allSkipped") : t("wordList.noWordsGiven"));
      if (count > MOST_WORDS) throw refusal(t("lists.tooLong", { count, most: MOST_WORDS }));
      sent = contentOf(draft());
      return { words, language: spelling.select.value };
    },

    /** @param {SavedList} [list] what has become of the `finished` words, if they are a list now */
    done(list) {
      writeDraft(name, null);
      [name, savedAt, stored] = [list?.id ?? "", list?.changed_at, sent];
      [first, usual] = [list ?? first, list?.language ?? usual];
      keep();
    },
  };
}
