/** Each setting of a game: its field in the forms for a new one, and its words in a lobby. */

import { fill, h } from "../browser/dom.js";
import { capitalized, clockFace, guessCount } from "../text/wording.js";
import { choice, field, menu } from "../widgets/forms.js";

/**
 * @typedef {object} Form
 * @property {string} kind "race", "solo", "challenge" or "match"
 * @property {Record<string, string>} last the fields' values when it was last sent
 * @property {DictionaryInfo[]} dictionaries
 */

/**
 * @typedef {object} Setting
 * @property {(name: string, form: Form) => Child} [control]
 * @property {(text: string) => unknown} [read] the value to send, if it is not the field's text
 * @property {boolean} [race] only a race has it
 * @property {boolean} [folded] it stands under "More options"
 * @property {(settings: Settings) => string | false | undefined} [chip]
 */

/** @type {Record<string, string>} */
export const WIN_RULES = {
  first: "First to solve wins",
  fewest: "Fewest guesses wins, then speed",
  fewest_tied: "Fewest guesses wins, ties shared",
};

/** @type {Record<string, [string, string]>} */
export const DIFFICULTIES = {
  normal: ["Normal", "Any word on the list is a guess."],
  hard: ["Hard", "Every letter that you have found must be used."],
  ultra: ["Ultra", "Every guess must be a possible answer."],
};

/**
 * In the order of the form. The type fails the check while a setting of the protocol is missing.
 * @type {Record<Exclude<keyof Settings, "mode" | "number" | "date">, Setting>}
 */
export const SETTINGS = {
  seats: { ...number("Seats", 2, 2, 100), race: true },
  clock: {
    ...number("Clock, in seconds", 300, 1, 3600),
    race: true,
    chip: ({ clock }) => clock !== null && `${clockFace(clock)} on the clock`,
  },
  dictionary: {
    control: dictionaryAndLength,
    chip: ({ dictionary }) => dictionary !== "en" && `Words: ${dictionary}`,
  },
  length: { read: Number, chip: ({ length }) => `${length} letters` },
  max_guesses: {
    ...number("Guesses", 6, 1, 20),
    folded: true,
    chip: ({ max_guesses }) => guessCount(max_guesses),
  },
  difficulty: {
    ...oneOf("Difficulty", DIFFICULTIES),
    chip: ({ difficulty }) => difficulty !== "normal" && `${capitalized(difficulty)} mode`,
  },
  win: {
    ...oneOf("Who wins", {
      first: ["Fastest", `${WIN_RULES.first}.`],
      fewest: ["Fewest", `${WIN_RULES.fewest}.`],
      fewest_tied: ["Fewest, tied", `${WIN_RULES.fewest_tied}.`],
    }),
    race: true,
    chip: ({ win }) => win !== null && (WIN_RULES[win] ?? win),
  },
  countdown: { ...number("Countdown", 3, 0, 30), race: true, folded: true },
  rivals: {
    ...oneOf("Rivals see", { marks: "My marks", count: "Only my row" }),
    race: true,
    folded: true,
    chip: ({ rivals }) => rivals === "count" && "Rivals' marks hidden",
  },
  host_plays: {
    // Not remembered: folded away, it would cost the host their seat in the next race.
    control: (name, { kind, last }) =>
      choice(
        "Your part",
        name,
        {
          true: "I play",
          false: ["I only host", "You take no seat, and get a view for a projector."],
        },
        kind === "match" ? last[name] : undefined,
      ),
    read: JSON.parse,
    race: true,
    folded: true,
  },
};

/** @type {(settings: Settings, ...more: (string | false)[]) => HTMLElement} */
export function settingChips(settings, ...more) {
  const facts = [...Object.values(SETTINGS).map(({ chip }) => chip?.(settings)), ...more];
  const chips = facts.map((fact) => fact && h("li", "", fact));
  return h("ul", { class: "chips", "aria-label": "Settings" }, chips);
}

/** @type {(label: string, usual: number, min: number, max: number) => Setting} */
function number(label, usual, min, max) {
  const input = { type: "number", inputmode: "numeric", required: true, min, max };
  return {
    control: (name, { last }) => field(label, { ...input, name, value: last[name] ?? usual }),
    read: Number,
  };
}

/** @type {(label: string, options: Parameters<typeof choice>[2]) => Setting} */
function oneOf(label, options) {
  return { control: (name, { last }) => choice(label, name, options, last[name]) };
}

/**
 * One control, since the lengths on offer are the chosen list's. A challenge's is its word's.
 * @type {(name: string, form: Form) => Child}
 */
function dictionaryAndLength(name, { kind, last, dictionaries }) {
  const names = dictionaries.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const { node, select } = menu("Word list", names, last[name] ?? "en", { name });
  const lengths = h("div");
  function offerLengths() {
    const chosen = dictionaries.find(({ name }) => name === select.value);
    if (!chosen) return;
    const usual = chosen.lengths.find((n) => n === Number(last.length)) ?? chosen.default_length;
    const options = Object.fromEntries(chosen.lengths.map((n) => [n, String(n)]));
    fill(lengths, choice("Letters", "length", options, String(usual)));
  }
  select.addEventListener("change", offerLengths);
  offerLengths();
  node.hidden = dictionaries.length < 2;
  return [node, kind !== "challenge" && lengths];
}
