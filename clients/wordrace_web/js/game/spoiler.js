/** A finished game whose word is now a challenge shows no letter to a visitor without asking. */

import { showAgain } from "../browser/navigation.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { notice } from "../widgets/notice.js";

const accepted = new Set();

/** @param {View} view */
export function spoilerWarning({ id, spoiler }) {
  if (!spoiler || accepted.has(id)) return null;
  const accept = () => accepted.add(id) && showAgain();
  return notice(t("spoiler.title"), t("spoiler.why"), button(t("spoiler.show"), accept));
}

/**
 * @param {(visit: Visit) => HTMLElement | Promise<HTMLElement>} screen one of a game's letters
 * @returns {(visit: Visit) => Promise<HTMLElement>}
 */
export const askingFirst = (screen) => async (visit) =>
  spoilerWarning(await get(`games/${visit.id}`)) ?? screen(visit);
