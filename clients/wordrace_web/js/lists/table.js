/** The table of a list's words and clues. It shows what the server has said of each row. */

import { fill, h, redraw, setText } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { dotted, isolated } from "../text/wording.js";
import { button, iconButton } from "../widgets/controls.js";
import { VERBATIM } from "../widgets/forms.js";
import { isSetAside, needsMending, reasonInWords } from "./report.js";

/**
 * `word` and `clue` are as they stand in the table, and `played` is what the server makes of that word.
 * @typedef {CheckedEntry & {played?: string}} Row
 */

/** @type {(entry: Pick<Entry, "word" | "clue">) => Row} */
export const rowOf = ({ word, clue }) => ({
  word,
  clue: clue ?? null,
  reason: null,
  gives_away: false,
});

/** @param {Row} row */
export const isBlank = ({ word, clue }) => !word.trim() && !clue?.trim();

/** @param {Row} row */
export const isSkipped = (row) => !isBlank(row) && Boolean(row.reason) && !needsMending(row);

/** @param {Row} row */
const needsLook = (row) => !isBlank(row) && Boolean(row.reason || row.gives_away);

let notes = 0;

/** @param {(touched: Row[]) => void} onEdit told which rows the teacher has changed or removed */
export function wordTable(onEdit) {
  /** @type {Row[]} */
  let rows = [];
  /** @type {WeakMap<Row, ReturnType<typeof line>>} */
  const lines = new WeakMap();
  const lineOf = (/** @type {Row} */ row) => {
    const found = lines.get(row) ?? line(row);
    lines.set(row, found);
    return found;
  };
  const list = h("ol", { class: "entries", "aria-label": t("lists.table") });
  const tally = h("p", { class: "tally", role: "status" });
  const only = h("input", { type: "checkbox", onchange: () => show(rows) });
  const filter = h("label", "only", only, t("lists.onlyToLookAt"));
  const undo = h("span");
  const small = "button small";
  const add = button(t("lists.addWord"), addRow, small);
  const prune = button(t("lists.removeSkipped"), () => remove(rows.filter(isSkipped)), small);
  const clear = button(t("lists.removeAll"), () => remove(rows), small);

  /** @param {Row} row */
  function line(row) {
    const note = h("small", { id: `entry-note-${++notes}` });
    const shared = { dir: "auto", "aria-describedby": note.id, enterkeyhint: "next" };
    const word = h("input", {
      ...VERBATIM,
      ...shared,
      value: row.word,
      placeholder: t("lists.word"),
      oninput() {
        row.word = word.value;
        if (isSetAside(row)) row.reason = null;
        edited([row]);
      },
      onkeydown: onEnter(() => clue.focus()),
    });
    const clue = h(
      "textarea",
      {
        ...shared,
        rows: 1,
        placeholder: t("lists.clue"),
        oninput() {
          row.clue = clue.value || null;
          edited([row]);
        },
        onkeydown: onEnter(() => focusOn(after(row))),
      },
      row.clue,
    );
    const remover = iconButton("close", "", () => {
      const next = after(row);
      remove([row]);
      (next ? lineOf(next).remover : add).focus();
    });
    const node = h("li", "", word, clue, remover, note);
    return { node, word, clue, remover, note, number: 0 };
  }

  /** @param {Row} row */
  const after = (row) =>
    rows.slice(rows.indexOf(row) + 1).find((next) => !lineOf(next).node.hidden);

  /** @type {(row?: Row) => void} */
  const focusOn = (row) => (row ? lineOf(row).word.focus() : addRow());

  function addRow() {
    only.checked = false;
    const last = rows.at(-1);
    const row = last && isBlank(last) ? last : rowOf({ word: "", clue: null });
    show(row === last ? rows : [...rows, row]);
    focusOn(row);
  }

  /** @param {Row[]} gone */
  function remove(gone) {
    const [before, going] = [rows, new Set(gone)];
    show(rows.filter((row) => !going.has(row)));
    edited(gone);
    const restore = () => {
      show(before);
      edited([]);
      add.focus();
    };
    fill(undo, button(t("lists.undo"), restore, "button small quiet"));
  }

  /** @param {Row[]} touched */
  function edited(touched) {
    fill(undo);
    onEdit(touched);
  }

  /** @param {Row[]} next */
  function show(next) {
    rows = next;
    fill(undo);
    const nodes = rows.map((row) => lineOf(row).node);
    // Rows that stay are not put in again, which would take the focus from them.
    const staying = new Set(/** @type {Element[]} */ (nodes));
    for (const node of [...list.children]) if (!staying.has(node)) node.remove();
    let at = list.firstChild;
    for (const node of nodes)
      if (node === at) at = node.nextSibling;
      else list.insertBefore(node, at);
    if (!rows.some(needsLook)) only.checked = false;
    // Only here, so that a row does not vanish while it is being mended.
    for (const row of rows) lineOf(row).node.hidden = only.checked && !needsLook(row);
    mark();
  }

  /** Shows what is now known of each row. */
  function mark() {
    for (const [index, row] of rows.entries()) markRow(row, index + 1);
    const skipped = rows.filter(isSkipped).length;
    const count = rows.filter((row) => !isBlank(row)).length - skipped;
    const clues = rows.filter((row) => needsLook(row) && !isSkipped(row)).length;
    const facts = dotted(
      t("lists.wordCount", { count }),
      skipped > 0 && t("wordList.skipped", { count: skipped }),
      clues > 0 && t("lists.cluesToLookAt", { count: clues }),
    );
    setText(tally, facts);
    filter.hidden = !skipped && !clues && !only.checked;
    prune.hidden = !skipped;
    list.hidden = clear.hidden = !rows.length;
  }

  /** @type {(row: Row, number: number) => void} */
  function markRow(row, number) {
    const drawn = lineOf(row);
    const { node, word, clue, remover, note } = drawn;
    if (drawn.number !== number) {
      drawn.number = number;
      word.ariaLabel = t("lists.wordNumber", { number });
      clue.ariaLabel = t("lists.clueNumber", { number });
      remover.ariaLabel = remover.title = t("lists.removeNumber", { number });
    }
    const remark = remarkOn(row);
    redraw(note, remark, () => {
      node.className = isSkipped(row) ? "skipped" : needsLook(row) ? "doubtful" : "";
      const use = () => {
        row.reason = null;
        edited([row]);
        word.focus();
      };
      return [remark, isSetAside(row) && button(t("lists.useAnyway"), use, "button small quiet")];
    });
  }

  return {
    node: h(
      "div",
      "stack tight",
      tally,
      filter,
      list,
      h("div", "actions", add, prune, clear, undo),
    ),
    rows: () => rows,
    show,
    mark,
    /** @param {Row} row */
    pointAtClue(row) {
      lineOf(row).node.hidden = false;
      lineOf(row).clue.focus();
    },
  };
}

/** @param {Row} row */
function remarkOn(row) {
  const { word, played, reason } = row;
  if (isBlank(row)) return "";
  if (reason) {
    const words = reasonInWords(reason);
    return needsMending(row) ? words : t("wordList.skippedBecause", { reason: words });
  }
  if (row.gives_away) return t("lists.clueGivesAway");
  const changed = played && played.toLowerCase() !== word.trim().toLowerCase();
  return changed ? t("lists.playedAs", { word: isolated(played) }) : "";
}

/** @param {() => void} action in place of sending the form that the table stands in */
const onEnter = (action) => (/** @type {Event} */ event) => {
  const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
  if (key !== "Enter" || isComposing) return;
  event.preventDefault();
  action();
};
