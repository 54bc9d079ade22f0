/** Where a list comes from: a box to type or paste in, or a file, which the server reads. */

import { fill, h } from "../browser/dom.js";
import { asRefusal, Refusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { languageName } from "../text/dictionaries.js";
import { choice, menu, VERBATIM } from "../widgets/forms.js";
import { readAs } from "./language.js";
import { described, whyUnreadable } from "./report.js";

export const TYPING_PAUSE_MS = 400;
// The server's limit. Its refusal can be lost while a large file is still being sent.
const MOST_KB = 256;

/**
 * @param {ReturnType<typeof menu>} spelling
 * @param {object} listeners
 * @param {(entries: CheckedEntry[]) => void} listeners.onRead these replace the last that were read
 * @param {() => void} listeners.onLetGo the last that were read stay, whatever is read next
 * @param {() => void} listeners.onTyping
 */
export function listSource(spelling, { onRead, onLetGo, onTyping }) {
  const text = h("textarea", { ...VERBATIM, rows: 3, dir: "auto" });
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
  const report = h("div", { class: "reading stack tight", role: "status" });
  const answers = h("div", "stack", questions.sheet, questions.column, header.node, report);
  let fileName = "";
  // Whether the box or the file holds something that is not in the table.
  let waiting = false;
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
    waiting = true;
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
      if (turn !== asked) return;
      waiting = false;
      fill(report, described(found));
      onRead(found.entries);
    } catch (error) {
      const refusal = asRefusal(error);
      if (turn !== asked) return;
      complain(refusal);
      onRead([]);
      return refusal;
    }
  }

  /** @param {Refusal} refusal */
  function complain(refusal) {
    const { columns, options = columns, choice: open } = refusal.params;
    const samples = /** @type {Record<string, string[]>} */ (options);
    if (columns || open === "sheet") return offer(columns ? "column" : "sheet", samples);
    const [likely] = open === "language" ? Object.keys(samples) : [];
    fill(
      report,
      h("p", "problem", whyUnreadable(refusal)),
      likely && likely !== "none" && suggestion(likely),
    );
  }

  /** @param {string} code */
  function suggestion(code) {
    const onclick = () => readAs(spelling, code);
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
    answers.inert = false;
    waiting = hasList();
    if (waiting) timer = setTimeout(read, delay);
    else {
      fill(report);
      header.node.hidden = true;
      onRead([]);
    }
  }

  const hasList = () => Boolean(file || text.value.trim());

  /** What has been read is the table's from now on. Its questions stay, so that nothing jumps. */
  function letGo() {
    onLetGo();
    if (waiting) return;
    text.value = picker.value = fileName = "";
    file = undefined;
    answers.inert = true;
  }

  for (const { select } of [spelling, header])
    select.addEventListener("change", () => hasList() && read());
  text.addEventListener("input", (event) => {
    if (file) onLetGo();
    picker.value = fileName = "";
    file = undefined;
    changed(
      /** @type {InputEvent} */ (event).inputType === "insertFromPaste" ? 0 : TYPING_PAUSE_MS,
    );
    onTyping();
  });
  // Otherwise a file that has been corrected and is chosen again would count as no change.
  picker.addEventListener("click", () => {
    picker.value = "";
    // This is also the way to be rid of a file that could not be read.
    if (!file || !waiting) return;
    file = undefined;
    changed(0);
  });
  picker.addEventListener("change", () => {
    const [picked] = picker.files ?? [];
    if (!picked) return;
    // Another file adds to the table. The same one replaces what was read from it.
    if (picked.name !== fileName) onLetGo();
    fileName = picked.name;
    // A copy, since a browser refuses to send a file that has been saved again meanwhile.
    file = picked
      .slice(0, MOST_KB * 1024 + 1)
      .arrayBuffer()
      .catch(() => null);
    text.value = "";
    changed(0);
  });

  return {
    node: h(
      "div",
      "stack",
      h("label", "field", h("span", "label", t("wordList.typeOrPaste")), text),
      h("label", "field", h("span", "label", t("wordList.upload")), picker),
      answers,
    ),
    letGo,
    isWaiting: () => waiting,
    unread: () => (waiting ? text.value : ""),

    /** @param {string} typed all that it holds from now on */
    begin(typed) {
      onLetGo();
      picker.value = fileName = "";
      file = undefined;
      text.value = typed;
      changed(0);
    },

    /** Resolves once all that it holds is in the table, and is refused if that cannot be. */
    async finish() {
      while (waiting) {
        const refusal = await read();
        if (!refusal) continue;
        if (refusal.reason !== "choice_needed") fill(report);
        throw new Refusal({ code: refusal.code, detail: whyUnreadable(refusal) });
      }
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
