/** Reading a match's view. */

import { t } from "../text/catalogue.js";
import { named } from "../text/wording.js";

export const MOST_NAMES = 4;

/** @param {MatchView} match */
export const myRow = (match) => match.standings.find((row) => row.id === match.you);

/** @param {MatchView} match those who have not left */
export const members = (match) => match.standings.filter((row) => !row.left);

/** @param {MatchView} match */
export const leaders = (match) => match.standings.filter((row) => row.place === 1 && !row.kicked);

/**
 * "you, Ada and Bob", or the first few and how many others.
 * @param {MatchView} match
 * @param {string[]} ids
 * @param {string} [you] the word for the viewer, whose form can depend on the sentence
 */
export function namesOf(match, ids, you = t("match.youInList")) {
  const others = match.standings.filter(({ id }) => ids.includes(id) && id !== match.you);
  const me = match.you && ids.includes(match.you) ? [{ name: you }] : [];
  return named([...me, ...others], MOST_NAMES);
}
