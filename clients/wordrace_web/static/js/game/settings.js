/** Each setting of a game: its field in the forms for a new one, and its words in a lobby. */

import { fill, h } from "../browser/dom.js";
import { chosenDictionary } from "../player/word-language.js";
import { t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { clockFace, guessCount } from "../text/wording.js";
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
  first: t("setting.win.firstChip"),
  fewest: t("setting.win.fewestChip"),
  fewest_tied: t("setting.win.tiedChip"),
};

/** @type {Record<string, [string, string]>} */
export const DIFFICULTIES = {
  normal: [t("setting.difficulty.normal"), t("setting.difficulty.normalHint")],
  hard: [t("setting.difficulty.hard"), t("setting.difficulty.hardHint")],
  ultra: [t("setting.difficulty.ultra"), t("setting.difficulty.ultraHint")],
};

/** @type {Record<string, string>} the difficulties that are worth a mention */
export const MODES = {
  hard: t("setting.difficulty.hardChip"),
  ultra: t("setting.difficulty.ultraChip"),
};

/**
 * In the order of the form. The type fails the check while a setting of the protocol is missing.
 * @type {Record<Exclude<keyof Settings, "mode" | "number" | "date" | "language" | "series">, Setting>}
 */
export const SETTINGS = {
  seats: { ...number(t("setting.seats"), 2, 2, 100), race: true },
  clock: {
    ...number(t("setting.clock"), 300, 1, 3600),
    race: true,
    chip: ({ clock }) => clock !== null && t("setting.clockChip", { time: clockFace(clock) }),
  },
  dictionary: {
    control: dictionaryAndLength,
    chip: ({ dictionary }) =>
      dictionary !== "en" &&
      t("setting.dictionaryChip", { dictionary: dictionaryLabel(dictionary) }),
  },
  length: { read: Number, chip: ({ length }) => t("setting.lengthChip", { count: length }) },
  max_guesses: {
    ...number(t("setting.guesses"), 6, 1, 20),
    folded: true,
    chip: ({ max_guesses }) => guessCount(max_guesses),
  },
  difficulty: {
    ...oneOf(t("setting.difficulty"), DIFFICULTIES),
    chip: ({ difficulty }) => MODES[difficulty],
  },
  win: {
    ...oneOf(t("setting.win"), {
      first: [t("setting.win.first"), t("setting.win.firstHint")],
      fewest: [t("setting.win.fewest"), t("setting.win.fewestHint")],
      fewest_tied: [t("setting.win.tied"), t("setting.win.tiedHint")],
    }),
    race: true,
    chip: ({ win }) => win !== null && (WIN_RULES[win] ?? win),
  },
  countdown: { ...number(t("setting.countdown"), 3, 0, 30), race: true, folded: true },
  rivals: {
    ...oneOf(t("setting.rivals"), {
      marks: t("setting.rivals.marks"),
      count: t("setting.rivals.rowNumber"),
    }),
    race: true,
    folded: true,
    chip: ({ rivals }) => rivals === "count" && t("setting.rivals.hiddenChip"),
  },
  host_plays: {
    // Not remembered: folded away, it would cost the host their seat in the next race.
    control: (name, { kind, last }) =>
      choice(
        t("setting.hostRole"),
        name,
        {
          true: t("setting.hostRole.plays"),
          false: [t("setting.hostRole.hosts"), t("setting.hostRole.hostsHint")],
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
  const chips = [
    Object.entries(SETTINGS).map(([name, { chip }]) => {
      const fact = chip?.(settings);
      return fact && h("li", { "data-setting": name }, fact);
    }),
    more.map((fact) => fact && h("li", "", fact)),
  ];
  return h("ul", { class: "chips", "aria-label": t("setting.all") }, chips);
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
  /** @type {[string, string][]} */
  const names = dictionaries.map(({ name }) => [name, dictionaryLabel(name)]);
  const usual = [last[name], chosenDictionary(), "en"].find((wish) =>
    names.some(([name]) => name === wish),
  );
  const { node, select } = menu(t("setting.dictionary"), names, usual, { name });
  const lengths = h("div");
  function offerLengths() {
    const chosen = dictionaries.find(({ name }) => name === select.value);
    if (!chosen) return;
    const length = chosen.lengths.find((n) => n === Number(last.length)) ?? chosen.default_length;
    const options = Object.fromEntries(chosen.lengths.map((n) => [n, String(n)]));
    fill(lengths, choice(t("setting.length"), "length", options, String(length)));
  }
  select.addEventListener("change", offerLengths);
  offerLengths();
  node.hidden = dictionaries.length < 2;
  return [node, kind !== "challenge" && lengths];
}
