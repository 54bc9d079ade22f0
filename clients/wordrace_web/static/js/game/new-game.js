/** The settings of a new race, solo game or challenge. The last ones used come back. */

import { fill, h } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { onDevice } from "../browser/storage.js";
import { call, createGame, get } from "../server/rest.js";
import { normalize, tiles } from "../text/spelling.js";
import { WIN_RULES } from "../text/wording.js";
import { choice, difficultyChoice, field, form, menu, VERBATIM } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";

/** @typedef {Record<string, string>} Values */

const NUMBERS = ["length", "max_guesses", "seats", "clock", "countdown"];

/** @param {Visit} visit */
export async function setupScreen({ part: kind }) {
  /** @type {DictionaryInfo[]} */
  const dictionaries = await get("dictionaries");
  const last = /** @type {Values} */ (onDevice.read(`setup:${kind}`) ?? {});
  const words = wordFields(dictionaries, last, kind !== "challenge");
  const guesses = number("Guesses", "max_guesses", last.max_guesses ?? "6", 1, 20);
  const difficulty = difficultyChoice(last.difficulty);
  const secret = { ...VERBATIM, name: "word", dir: "auto" };
  const ownWord = field(
    "Choose the word",
    secret,
    "Leave it empty for a random one. A chosen word counts for no statistics.",
  );

  /** @param {Values} values */
  async function create({ word = "", ...values }) {
    /** @type {Record<string, unknown>} */
    const settings = Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        NUMBERS.includes(name) ? Number(value) : value,
      ]),
    );
    if (values.host_plays) settings.host_plays = values.host_plays === "yes";
    if (word.trim()) Object.assign(settings, { word, length: tiles(normalize(word)).length });
    const path = await (kind === "challenge"
      ? createChallenge(settings)
      : createGame({ ...settings, mode: kind }));
    onDevice.write(`setup:${kind}`, values);
    replaceWith(path);
  }

  /** @type {(title: string, verb: string, ...fields: Child[]) => HTMLElement} */
  const screen = (title, verb, ...fields) =>
    page({ title }, h("section", "card", form(fields, verb, create)));
  if (kind === "solo") return screen("Solo", "Play", words, difficulty, more(guesses, ownWord));
  if (kind === "challenge") {
    const hint = "Friends play it when they like. The link does not give it away.";
    const word = field("Your word", { ...secret, required: true, "data-focus": true }, hint);
    return screen("New challenge", "Create challenge", word, words, difficulty, guesses);
  }
  return screen(
    "New race",
    "Create race",
    h(
      "div",
      "pair",
      number("Seats", "seats", last.seats ?? "2", 2, 100),
      number("Clock, in seconds", "clock", last.clock ?? "300", 1, 3600),
    ),
    words,
    difficulty,
    choice(
      "Who wins",
      "win",
      [
        ["first", "Fastest", `${WIN_RULES.first}.`],
        ["fewest", "Fewest", `${WIN_RULES.fewest}.`],
        ["fewest_tied", "Fewest, tied", `${WIN_RULES.fewest_tied}.`],
      ],
      last.win,
    ),
    more(
      h("div", "pair", guesses, number("Countdown", "countdown", last.countdown ?? "3", 0, 30)),
      choice(
        "Rivals see",
        "rivals",
        [
          ["marks", "My marks"],
          ["count", "Only my row"],
        ],
        last.rivals,
      ),
      choice(
        "Your part",
        "host_plays",
        [
          ["yes", "I play"],
          ["no", "I only host", "You take no seat, and get a view for a projector."],
        ],
        "yes",
      ),
      ownWord,
    ),
  );
}

/**
 * @param {object} settings
 * @returns {Promise<string>} the new challenge's path
 */
export async function createChallenge(settings) {
  /** @type {Challenge} */
  const challenge = await call("POST", "challenges", settings);
  return `c/${challenge.id}`;
}

/** @param {Child[]} fields */
function more(...fields) {
  return h("details", "", h("summary", "", "More options"), h("div", "stack", fields));
}

/** @type {(label: string, name: string, value: string, min: number, max: number) => HTMLElement} */
function number(label, name, value, min, max) {
  return field(label, {
    type: "number",
    inputmode: "numeric",
    required: true,
    name,
    value,
    min,
    max,
  });
}

/**
 * @param {DictionaryInfo[]} dictionaries
 * @param {Values} last
 * @param {boolean} askLength
 */
function wordFields(dictionaries, last, askLength) {
  const names = dictionaries.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const { node, select } = menu("Word list", names, last.dictionary ?? "en", {
    name: "dictionary",
  });
  const lengths = h("div");
  function offerLengths() {
    const chosen = dictionaries.find(({ name }) => name === select.value);
    if (!chosen || !askLength) return;
    const usual = chosen.lengths.includes(Number(last.length))
      ? last.length
      : String(chosen.default_length);
    fill(
      lengths,
      choice(
        "Letters",
        "length",
        chosen.lengths.map((n) => [String(n), String(n)]),
        usual,
      ),
    );
  }
  select.addEventListener("change", offerLengths);
  offerLengths();
  node.hidden = dictionaries.length < 2;
  return [node, lengths];
}
