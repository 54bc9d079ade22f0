/** Forms and their fields. */

import { h, setText } from "../browser/dom.js";
import { LIMITS, OPTIONS } from "../server/options.js";
import { t } from "../text/catalogue.js";
import { tiles } from "../text/spelling.js";
import { whileBusy } from "./controls.js";

/** For codes and secret words, which a phone must neither correct nor remember. */
export const VERBATIM = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "none",
  spellcheck: "false",
};

/**
 * A refusal appears above the button, and leaves the fields as they are.
 * @param {Child} fields
 * @param {string} label of the button
 * @param {(values: Record<string, string>) => unknown} submit
 * @param {string} [classes] "inline" sets one field and the button side by side
 */
export function form(fields, label, submit, classes = "stack") {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", classes === "inline" ? "button" : "button primary", label);
  const node = h("form", classes, fields, problem, send);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(node)));
    whileBusy(
      send,
      () => submit(values),
      (reason) => problem.append(reason),
    );
  });
  node.addEventListener("input", () => problem.replaceChildren());
  // The browser cannot point at a faulty field that is folded away.
  node.addEventListener(
    "invalid",
    () => node.querySelector("details")?.setAttribute("open", ""),
    true,
  );
  return node;
}

/** @param {string} text */
const characters = (text) => tiles(text.replace(/[\u200e\u200f\u061c]/g, "").trim()).length;

/**
 * Each as the server counts it. `maxlength` would count an emoji as two or more.
 * @satisfies {Record<string, [most: number, count: (text: string) => number]>}
 */
const LENGTHS = {
  name: [LIMITS.name, characters],
  league: [LIMITS.league, characters],
  title: [LIMITS.title, (text) => [...text].length],
  word: [OPTIONS.length.max, characters],
};

/**
 * @param {string} label
 * @param {{limit?: keyof typeof LENGTHS} & Record<string, import("../browser/dom.js").Value>} attributes
 * @param {string} [hint]
 */
export function field(label, { limit, ...attributes }, hint) {
  const input = h("input", attributes);
  return h(
    "label",
    "field",
    h("span", "label", label),
    input,
    hint && h("small", "", hint),
    limit && limited(input, limit),
  );
}

/**
 * Drops the end of whatever is typed or pasted past the limit.
 * @param {HTMLInputElement} input
 * @param {keyof typeof LENGTHS} limit
 * @returns {HTMLElement} the note that says so
 */
function limited(input, limit) {
  const [most, count] = LENGTHS[limit];
  const note = h("small", { role: "status" });
  function cut() {
    const over = count(input.value) > most;
    setText(note, over ? t("field.atMost", { most }) : "");
    if (!over) return;
    const caret = input.selectionEnd ?? 0;
    const after = input.value.slice(caret);
    const kept = tiles(input.value.slice(0, caret).trimStart()).slice(0, most);
    while (kept.length && count(kept.join("") + after) > most) kept.pop();
    const before = kept.join("");
    input.value = before + after;
    input.setSelectionRange(before.length, before.length);
  }
  // Writing to the field would break a composition off.
  input.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).isComposing || cut(),
  );
  input.addEventListener("compositionend", cut);
  return note;
}

/**
 * A row of radio buttons. The chosen one's hint, if it has one, stands below.
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string | [text: string, hint: string]>} options by value
 * @param {string} [chosen] the first option, if there is no such value
 * @param {(value: string) => void} [onChange]
 */
export function choice(label, name, options, chosen, onChange) {
  const all = Object.entries(options).map(([value, words]) => [value, words].flat());
  const first = all.find(([value]) => value === chosen) ?? all[0];
  const hint = h("small", "", first?.[2]);
  const radios = all.map(([value = "", text, help = ""]) => {
    const onchange = () => {
      hint.textContent = help;
      onChange?.(value);
    };
    const checked = value === first?.[0];
    return h("label", "", h("input", { type: "radio", name, value, checked, onchange }), text);
  });
  // Not a fieldset: WebKit sizes one wrongly at first, and the form jumps under the finger.
  const group = { class: "field", role: "radiogroup", "aria-label": label };
  return h("div", group, h("span", "label", label), h("div", "segments", radios), hint);
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string | undefined} chosen
 * @param {Record<string, import("../browser/dom.js").Value>} [attributes]
 */
export function menu(label, options, chosen, attributes = {}) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const select = h("select", attributes, items);
  return { select, node: h("label", "field", h("span", "label", label), select) };
}
