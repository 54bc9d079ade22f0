/** The host's own words: a list that is pasted or uploaded, and what the server reads in it. */

import { fill, h } from "../browser/dom.js";
import { asRefusal, Refusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { choice, VERBATIM } from "../widgets/forms.js";
import { languageMenus } from "./list-language.js";
import { described, explained, whyUnreadable } from "./list-report.js";

const TYPING_PAUSE_MS = 400;
// The server's limit. Its refusal can be lost while a large file is still being sent.
const MOST_KB = 256;

/**
 * @param {string[] | null} words to begin with, or null for words from the dictionary
 * @param {boolean} shuffle
 * @param {Parameters<typeof languageMenus>[0]} settings to begin with
 */
export async function wordList(words, shuffle, settings) {
  const { dictionary, spelling } = await languageMenus(settings);
  const givenLanguage = spelling.select.value;
  const given = words?.join("\n") ?? "";
  const text = h("textarea", { ...VERBATIM, rows: 6, dir: "auto" }, given);
  const picker = h("input", { type: "file" });
  const columns = h("div");
  const report = h("div", { class: "report stack tight", role: "status" });
  const orders = { false: t("wordList.orderAsListed"), true: t("wordList.orderShuffled") };
  const own = h(
    "div",
    { class: "stack", hidden: !words },
    spelling.node,
    h("label", "field", h("span", "label", t("wordList.typeOrPaste")), text),
    h("label", "field", h("span", "label", t("wordList.upload")), picker),
    columns,
    report,
    choice(t("wordList.order"), "shuffle", orders, String(shuffle), (value) => {
      shuffle = value === "true";
    }),
  );
  const sources = { own: t("wordList.sourceOwn"), drawn: t("wordList.sourceDictionary") };
  const source = choice(
    t("wordList.source"),
    "source",
    sources,
    words ? "own" : "drawn",
    (value) => {
      own.hidden = value !== "own";
      dictionary.node.hidden = !own.hidden;
    },
  );
  dictionary.node.hidden = !own.hidden;
  /** @type {Promise<ArrayBuffer | null> | undefined} */
  let file;
  let column = "";
  let timer = 0;
  let asked = 0;

  /** Sends a file's own bytes, since the server knows encodings that a text box would garble. */
  async function read() {
    clearTimeout(timer);
    const turn = ++asked;
    try {
      const list = sendable(file ? await file : text.value);
      const query = Object.entries({ column, language: spelling.select.value });
      const route = `word-lists?${new URLSearchParams(query.filter(([, value]) => value))}`;
      /** @type {WordReport} */
      const found = await call("POST", route, list);
      if (turn === asked) show(found);
      return found;
    } catch (error) {
      const refusal = asRefusal(error);
      if (turn === asked) complain(refusal);
      return refusal;
    }
  }

  /** @param {WordReport} found */
  function show(found) {
    fill(report, described(found));
    // There were two words on every line, and both were taken.
    if (found.doubt === "columns") offer({ 1: [], 2: [] }, "all");
  }

  /** @param {Refusal} refusal */
  function complain(refusal) {
    if (refusal.reason !== "column_needed") return fill(report, explained(refusal));
    fill(report);
    offer(/** @type {Record<string, string[]>} */ (refusal.params.columns));
  }

  /** @type {(samples: Record<string, string[]>, chosen?: string) => void} */
  function offer(samples, chosen) {
    if (columns.firstChild) return;
    const options = Object.entries(samples).map(([number, cells]) => [
      number,
      cells.length
        ? t("wordList.columnWithCells", { number, cells: cells.join(", ") })
        : t("wordList.column", { number }),
    ]);
    const all = Object.fromEntries([...options, ["all", t("wordList.allColumns")]]);
    const group = choice(t("wordList.whichColumn"), "column", all, chosen, (value) => {
      column = value;
      read();
    });
    if (!chosen) group.querySelector("input")?.removeAttribute("checked");
    group.classList.add("column-choice");
    fill(columns, group);
  }

  /** @param {number} delay */
  function changed(delay) {
    column = "";
    asked++;
    fill(columns);
    clearTimeout(timer);
    if (file || text.value.trim()) timer = setTimeout(read, delay);
    else fill(report);
  }

  function dropFile() {
    picker.value = "";
    file = undefined;
  }

  spelling.select.addEventListener("change", () => {
    if (file || text.value.trim()) read();
  });
  text.addEventListener("input", (event) => {
    dropFile();
    changed(
      /** @type {InputEvent} */ (event).inputType === "insertFromPaste" ? 0 : TYPING_PAUSE_MS,
    );
  });
  // Otherwise a file that has been corrected and is chosen again would count as no change.
  picker.addEventListener("click", () => {
    dropFile();
    changed(0);
  });
  picker.addEventListener("change", () => {
    // A copy, since a browser refuses to send a file that has been saved again meanwhile.
    file = picker.files?.[0]
      ?.slice(0, MOST_KB * 1024 + 1)
      .arrayBuffer()
      .catch(() => null);
    if (file) text.value = "";
    changed(0);
  });

  return {
    node: h("div", "word-list stack", source, dictionary.node, own),

    /**
     * The fields to send. Words that have not been touched are left out, and so stay as they are.
     * @returns {Promise<MatchChanges>}
     */
    async changes() {
      const language = spelling.select.value;
      const drawn = { settings: { dictionary: dictionary.select.value } };
      if (own.hidden) return words ? { ...drawn, words: null } : drawn;
      if (given && text.value === given && language === givenLanguage) return { shuffle };
      if (!file && !text.value.trim())
        throw new Refusal({ code: "bad_request", detail: t("wordList.noWordsGiven") });
      const found = await read();
      if (!(found instanceof Refusal))
        return { ...drawn, words: found.words, language: language || null, shuffle };
      const detail =
        found.reason === "column_needed" ? t("wordList.chooseColumnFirst") : whyUnreadable(found);
      fill(report);
      throw new Refusal({ code: found.code, detail });
    },
  };
}

/** @param {string | ArrayBuffer | null} content null for a file that could not be opened */
function sendable(content) {
  const list = new Blob([content ?? ""]);
  if (content !== null && list.size <= MOST_KB * 1024) return list;
  const detail = content ? t("wordList.tooLarge", { most: MOST_KB }) : t("wordList.fileNotOpened");
  throw new Refusal({ code: "bad_request", detail });
}
