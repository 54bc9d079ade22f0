/** The host's own words: a list that is pasted or uploaded, and what the server reads in it. */

import { fill, h } from "../browser/dom.js";
import { asRefusal, Refusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { languageName } from "../text/dictionaries.js";
import { choice, menu, VERBATIM } from "../widgets/forms.js";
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
  const questions = { sheet: h("div"), column: h("div") };
  const header = menu(
    t("wordList.firstRow"),
    [
      ["", t("wordList.firstRowAutomatic")],
      ["true", t("wordList.firstRowHeader")],
      ["false", t("wordList.firstRowWords")],
    ],
    "",
  );
  header.node.hidden = true;
  const report = h("div", { class: "report stack tight", role: "status" });
  const orders = { false: t("wordList.orderAsListed"), true: t("wordList.orderShuffled") };
  const own = h(
    "div",
    { class: "stack", hidden: !words },
    spelling.node,
    h("label", "field", h("span", "label", t("wordList.typeOrPaste")), text),
    h("label", "field", h("span", "label", t("wordList.upload")), picker),
    questions.sheet,
    questions.column,
    header.node,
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
  const chosen = { sheet: "", column: "" };
  let timer = 0;
  let asked = 0;

  /** Sends a file's own bytes, since the server knows encodings that a text box would garble. */
  async function read() {
    clearTimeout(timer);
    const turn = ++asked;
    header.node.hidden = false;
    try {
      const list = sendable(file ? await file : text.value);
      const query = Object.entries({
        ...chosen,
        header: header.select.value,
        language: spelling.select.value,
      });
      const route = `word-lists?${new URLSearchParams(query.filter(([, value]) => value))}`;
      /** @type {WordReport} */
      const found = await call("POST", route, list);
      if (turn === asked) fill(report, described(found));
      return found;
    } catch (error) {
      const refusal = asRefusal(error);
      if (turn === asked) complain(refusal);
      return refusal;
    }
  }

  /** @param {Refusal} refusal */
  function complain(refusal) {
    const { columns, options = columns, choice: open } = refusal.params;
    const samples = /** @type {Record<string, string[]>} */ (options);
    if (columns || open === "sheet") return offer(columns ? "column" : "sheet", samples);
    const [likely] = open === "language" ? Object.keys(samples) : [];
    fill(report, explained(refusal), likely && likely !== "none" && suggestion(likely));
  }

  /** @param {string} code */
  function suggestion(code) {
    const onclick = () => {
      spelling.select.value = code;
      // The form hears of it too, and takes back its own complaint.
      for (const type of ["input", "change"])
        spelling.select.dispatchEvent(new Event(type, { bubbles: true }));
    };
    const label = t("wordList.useLanguage", { language: languageName(code) });
    return h("button", { class: "button", type: "button", onclick }, label);
  }

  /** @type {(name: "sheet" | "column", samples: Record<string, string[]>) => void} */
  function offer(name, samples) {
    fill(report);
    const options = Object.entries(samples).map(([number, cells]) => [
      number,
      name === "sheet"
        ? cells[0]
        : t("wordList.columnWithCells", { number, cells: cells.join(", ") }),
    ]);
    if (name === "column") options.push(["all", t("wordList.allColumns")]);
    const label = name === "sheet" ? t("wordList.whichSheet") : t("wordList.whichColumn");
    const group = choice(label, name, Object.fromEntries(options), undefined, (value) => {
      if (name === "sheet") forget("column");
      chosen[name] = value;
      read();
    });
    group.querySelector("input")?.removeAttribute("checked");
    group.classList.add("column-choice");
    fill(questions[name], group);
  }

  /** @param {"sheet" | "column"} name */
  function forget(name) {
    chosen[name] = "";
    fill(questions[name]);
  }

  /** @param {number} delay none for another list, to which no earlier choice applies */
  function changed(delay) {
    forget("sheet");
    forget("column");
    if (!delay) header.select.value = "";
    asked++;
    clearTimeout(timer);
    if (file || text.value.trim()) timer = setTimeout(read, delay);
    else fill(report);
  }

  function dropFile() {
    picker.value = "";
    file = undefined;
  }

  for (const { select } of [spelling, header])
    select.addEventListener("change", () => {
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
      if (!(found instanceof Refusal)) return { ...drawn, words: found.words, language, shuffle };
      if (found.reason !== "choice_needed") fill(report);
      throw new Refusal({ code: found.code, detail: whyUnreadable(found) });
    },
  };
}

/** @param {string | ArrayBuffer | null} content null for a file that could not be opened */
function sendable(content) {
  // Pasted text is labelled, so that the server does not work its encoding out again.
  const type = typeof content === "string" ? "text/plain;charset=utf-8" : "";
  const list = new Blob([content ?? ""], { type });
  if (content !== null && list.size <= MOST_KB * 1024) return list;
  const detail = content ? t("wordList.tooLarge", { most: MOST_KB }) : t("wordList.fileNotOpened");
  throw new Refusal({ code: "bad_request", detail });
}
