/** Opening a daily puzzle. */

import { goWhenAnswered } from "../browser/navigation.js";
import { preferences } from "../browser/preferences.js";
import { createGame } from "../server/rest.js";

/** @param {number} [number] today's, if there is none */
export function playDaily(number) {
  const difficulty = preferences().dailyDifficulty;
  return goWhenAnswered(createGame({ mode: "daily", number, difficulty }));
}
