/** A game's keyboard and spelling, as the server gives them. */

import { PLAIN } from "../text/spelling.js";
import { asRefusal } from "./refusal.js";
import { get } from "./rest.js";

/** @type {Map<string | null | undefined, Spelling>} by language */
const known = new Map();
/** @type {Map<string, Promise<unknown>>} by language, so that a wall of boards asks once */
const asked = new Map();

/** @param {Worded} game */
export async function alphabetOf({ settings, dictionary_hash: hash }) {
  const query = new URLSearchParams({ length: String(settings.length), ...(hash && { hash }) });
  /** @type {Alphabet} */
  const alphabet = await get(
    `dictionaries/${encodeURIComponent(settings.dictionary)}/alphabet?${query}`,
  );
  known.set(alphabet.spelling.language, alphabet.spelling);
  return alphabet;
}

/**
 * The plain rule stands in until `learnSpelling` or `alphabetOf` has been answered.
 * @param {Worded} [game]
 */
export const spellingOf = (game) => known.get(game?.settings.language) ?? PLAIN;

/**
 * Never refused, since boards can be read without their table. The next call asks again.
 * @param {Worded} game
 */
export async function learnSpelling(game) {
  const { language } = game.settings;
  if (!language || known.has(language)) return;
  if (!asked.has(language)) {
    const asking = alphabetOf(game).catch(asRefusal);
    asked.set(
      language,
      asking.finally(() => asked.delete(language)),
    );
  }
  await asked.get(language);
}
