/** What the server read in a host's list, what it skipped, and why it could not read one. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";

/**
 * The server's names for why an entry was skipped. One that is new to the page is shown as it is.
 * @type {Record<string, string>}
 */
const SKIPPED = {
  duplicate: t("wordList.skippedDuplicate"),
  comment: t("wordList.skippedComment"),
  code: t("wordList.skippedProgramCode"),
  empty: t("wordList.skippedEmpty"),
  "in another column": t("wordList.skippedOtherColumn"),
  "title, header or total": t("wordList.skippedHeading"),
  "damaged text": t("wordList.skippedDamaged"),
  "note or other form": t("wordList.skippedOtherForm"),
  "has a digit": t("wordList.skippedDigit"),
  "has a space": t("wordList.skippedSpace"),
  "has a hyphen": t("wordList.skippedHyphen"),
  "has an apostrophe": t("wordList.skippedApostrophe"),
  "has a symbol": t("wordList.skippedSymbol"),
  "shorter than 2 letters": t("wordList.skippedTooShort"),
  "longer than 15 letters": t("wordList.skippedTooLong"),
  "has a letter of another alphabet": t("wordList.skippedWrongAlphabet"),
  "clue longer than 200 characters": t("wordList.clueTooLong"),
  "clue has a control character": t("wordList.clueHasControl"),
};

// These come from an entry's place in its file, which checking the entry alone cannot see.
const SET_ASIDE = ["comment", "code", "title, header or total", "note or other form"];

/** @param {string} reason */
export const reasonInWords = (reason) => SKIPPED[reason] ?? reason;

/** @param {CheckedEntry} entry whether it stays skipped until the teacher says otherwise */
export const isSetAside = ({ reason }) => SET_ASIDE.includes(reason ?? "");

/** @param {CheckedEntry} entry whether its word is good, so that skipping it would be a loss */
export const needsMending = ({ reason }) => Boolean(reason?.startsWith("clue "));

/**
 * The server's names for layouts. The others are proper names, such as JSON and Anki.
 * @type {Record<string, string>}
 */
const LAYOUTS = {
  "one per line": t("wordList.layoutOnePerLine"),
  tabs: t("wordList.layoutTabCharacters"),
  semicolons: t("wordList.layoutSemicolons"),
  commas: t("wordList.layoutCommas"),
  "commas and spaces": t("wordList.layoutCommasAndSpaces"),
  bars: t("wordList.layoutVerticalBars"),
  slashes: t("wordList.layoutSlashes"),
  spaces: t("wordList.layoutSpaces"),
  dashes: t("wordList.layoutDashes"),
  script: t("wordList.layoutProgramCode"),
  text: t("wordList.layoutPasted"),
  spreadsheet: t("wordList.layoutSpreadsheet"),
  "JSON objects": t("wordList.layoutJsonObjects"),
};

/**
 * By the `fault` of an `unreadable_list` refusal.
 * @type {Record<string, string>}
 */
const FAULTS = {
  empty: "wordList.faultEmpty",
  markup: "wordList.faultMarkup",
  binary: "wordList.faultBinary",
  several_arrays: "wordList.faultSeveralArrays",
  json_syntax: "wordList.faultJsonSyntax",
  json_too_deep: "wordList.faultJsonTooDeep",
  json_without_words: "wordList.faultJsonWithoutWords",
  long_cell: "wordList.faultLongCell",
  too_large: "wordList.faultTooLarge",
  spreadsheet: "wordList.faultSpreadsheet",
  no_usable_word: "wordList.faultNoUsableWord",
};

/** @param {WordReport} report */
export function described({ words, skipped, form, warning, first_row: first, entries }) {
  const how = form.split(", ").map((part) => {
    const [, kind, number] = /^(column|sheet) (\d+)$/.exec(part) ?? [];
    if (kind === "sheet") return t("wordList.layoutSheet", { number });
    return kind ? t("wordList.layoutColumn", { column: number }) : (LAYOUTS[part] ?? part);
  });
  return [
    tally(t("wordList.read", { count: words.length }), how.join(", ")),
    first?.[0] && h("p", "", t("wordList.firstRowPlayed", { words: first.slice(0, 3).join(", ") })),
    warning && h("p", "callout", t("wordList.noAffixes")),
    leftOut(skipped, entries),
  ];
}

/** @param {import("../server/refusal.js").Refusal} refusal */
export function whyUnreadable({ reason, params, message }) {
  const [cells] = Object.values(params.options ?? {});
  const words = cells?.join(", ");
  if (reason === "column_needed") return t("wordList.chooseColumnFirst");
  if (params.choice === "sheet") return t("wordList.chooseSheetFirst");
  if (params.choice === "header") return t("wordList.chooseHeader", { words });
  if (params.choice === "language")
    return words ? t("wordList.chooseLanguage", { words }) : t("wordList.otherEncoding");
  const key = FAULTS[String(params.fault)];
  return key ? t(key, /** @type {Record<string, number>} */ (params)) : message;
}

/**
 * What was skipped and is no row of the table, such as a title or another column.
 * @param {WordReport["skipped"]} skipped
 * @param {CheckedEntry[]} entries
 */
function leftOut(skipped, entries) {
  const inTable = new Set(entries.flatMap(({ word, clue }) => [word, clue]));
  return Object.entries(skipped).map(([name, all]) => {
    const texts = all.filter((text) => !inTable.has(text));
    const reason = reasonInWords(name);
    return (
      texts.length > 0 && [
        tally(t("wordList.skipped", { count: texts.length }), reason),
        chips(t("wordList.skippedBecause", { reason }), texts),
      ]
    );
  });
}

/** @type {(what: string, note: string) => HTMLElement} */
const tally = (what, note) => h("p", "", h("strong", "", what), ` (${note})`);

/** @type {(label: string, entries: string[]) => HTMLElement} */
const chips = (label, entries) =>
  h(
    "ul",
    { class: "chips", "aria-label": label, tabindex: 0 },
    entries.map((entry) => h("li", { dir: "auto" }, entry)),
  );
