/** Opening a daily puzzle. */

import { goWhenAnswered } from "../browser/navigation.js";
import { preferences } from "../browser/preferences.js";
import { createGame } from "../server/rest.js";

/**
 * @param {number} [number] today's, if there is none
 * @param {string | null} [dictionary] the server's default daily, if there is none
 */
export function playDaily(number, dictionary) {
  const difficulty = preferences().dailyDifficulty;
  const daily = { mode: "daily", number, dictionary: dictionary ?? undefined, difficulty };
  return goWhenAnswered(createGame(daily));
}
