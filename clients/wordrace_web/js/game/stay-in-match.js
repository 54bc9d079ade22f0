/** Looking back at a round does not take a player out of its match. */

import { go } from "../browser/navigation.js";
import { follow } from "../server/subscriptions.js";

/**
 * Keeps them present, and takes them to their board when the next round begins.
 * @param {View} game
 * @param {AbortSignal} signal
 */
export function stayInMatch({ match }, signal) {
  /** @type {number | undefined} */
  let seen;
  if (!match) return;
  follow("match", match, signal, ({ round, you }) => {
    seen ??= round;
    if (you && round > seen) go(`m/${match}`);
  });
}
