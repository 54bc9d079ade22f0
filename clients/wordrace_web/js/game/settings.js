/** Each setting of a game: its field in the forms for a new one, and its words in a lobby. */

import { fill, h } from "../browser/dom.js";
import { chosenDictionary } from "../player/word-language.js";
import { OPTIONS } from "../server/options.js";
import { t } from "../text/catalogue.js";
import { dictionaryLabel, wordsOf } from "../text/dictionaries.js";
import { capitalized, clockFace, dailyNote, dotted, guessCount } from "../text/wording.js";
import { choice, field, menu } from "../widgets/forms.js";

/**
 * @typedef {object} Form
 * @property {string} kind "solo", "challenge", "homework" or "match"
 * @property {Record<string, string>} last the fields' values when it was last sent
 * @property {DictionaryInfo[]} dictionaries
 */

/**
 * @typedef {object} Setting
 * @property {(name: string, form: Form) => Child} [control]
 * @property {(text: string) => unknown} [read] the value to send, if it is not the field's text
 * @property {boolean} [race] only a match's form has it
 * @property {boolean} [folded] it stands under "More options"
 * @property {(settings: Settings) => string | false | undefined} [chip]
 */

/**
 * @template {string} Value
 * @typedef {Record<Value, string | [text: string, hint: string]>} Labels
 */

/** @type {Record<string, string>} */
export const WIN_RULES = {
  first: t("setting.win.firstChip"),
  fewest: t("setting.win.fewestChip"),
  fewest_tied: t("setting.win.tiedChip"),
};

/** @type {Record<NonNullable<Options["difficulty"]>, [string, string]>} */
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
  seats: { ...number(t("setting.seats"), OPTIONS.seats), race: true, folded: true },
  clock: {
    ...number(t("setting.clock"), OPTIONS.clock),
    race: true,
    chip: ({ clock }) => clock !== null && t("setting.clockChip", { time: clockFace(clock) }),
  },
  dictionary: {
    control: dictionaryAndLength,
    chip: wordsOf,
  },
  length: { read: Number, chip: ({ length }) => t("setting.lengthChip", { count: length }) },
  max_guesses: {
    ...number(t("setting.guesses"), OPTIONS.max_guesses),
    folded: true,
    chip: ({ max_guesses }) => guessCount(max_guesses),
  },
  difficulty: {
    ...oneOf(t("setting.difficulty"), OPTIONS.difficulty, DIFFICULTIES),
    chip: ({ difficulty }) => MODES[difficulty],
  },
  win: {
    ...oneOf(t("setting.win"), OPTIONS.win, {
      first: [t("setting.win.first"), t("setting.win.firstHint")],
      fewest: [t("setting.win.fewest"), t("setting.win.fewestHint")],
      fewest_tied: [t("setting.win.tied"), t("setting.win.tiedHint")],
    }),
    race: true,
    chip: ({ win }) => win !== null && (WIN_RULES[win] ?? win),
  },
  countdown: { ...number(t("setting.countdown"), OPTIONS.countdown), race: true, folded: true },
  rivals: {
    ...oneOf(t("setting.rivals"), OPTIONS.rivals, {
      marks: t("setting.rivals.marks"),
      count: t("setting.rivals.rowNumber"),
    }),
    race: true,
    folded: true,
    chip: ({ rivals }) => rivals === "count" && t("setting.rivals.hiddenChip"),
  },
  host_plays: {
    ...oneOf(t("setting.hostRole"), OPTIONS.host_plays, {
      true: t("setting.hostRole.plays"),
      false: [t("setting.hostRole.hosts"), t("setting.hostRole.hostsHint")],
    }),
    read: JSON.parse,
    race: true,
    folded: true,
  },
};

/**
 * What a board does not show about its game.
 * @param {View} view
 * @param {Frame} [frame]
 */
export const variants = (view, frame) =>
  dotted(
    capitalized(dailyNote(view)),
    frame?.words ?? wordsOf(view.settings),
    MODES[view.settings.difficulty],
  );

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

/** @type {(label: string, range: {usual: number, min: number, max: number}) => Setting} */
function number(label, { usual, min, max }) {
  const input = { type: "number", inputmode: "numeric", required: true, min, max };
  return {
    control: (name, { last }) => field(label, { ...input, name, value: last[name] ?? usual }),
    read: Number,
  };
}

/**
 * The server's choices, each with its words. The type fails the check while one has none.
 * @template {string} Value
 * @param {{choices: readonly Value[]}} option
 * @param {Labels<NoInfer<Value>>} words
 */
export function worded({ choices }, words) {
  return Object.fromEntries(choices.map((value) => [value, words[value]]));
}

/** @type {<V extends string>(label: string, option: {usual: string, choices: readonly V[]}, words: Labels<NoInfer<V>>) => Setting} */
function oneOf(label, option, words) {
  const options = worded(option, words);
  return { control: (name, { last }) => choice(label, name, options, last[name] ?? option.usual) };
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
