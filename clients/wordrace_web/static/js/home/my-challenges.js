/** The challenges that the player has made. The list shows no word. */

import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dateOf, dotted } from "../text/wording.js";
import { foldedList } from "./folded-list.js";
import { unusualWords } from "./language-menu.js";

/** @param {import("../widgets/current.js").Keeper} current */
export function myChallenges(current) {
  const load = async () => /** @type {Challenge[]} */ (await get("me/challenges")).map(item);
  return current.part("stack tight", load, (items) => foldedList(t("home.yourChallenges"), items));
}

/** @param {Challenge} challenge */
function item({ id, settings, attempt_count: played, expires_at }) {
  const facts = dotted(
    played ? t("home.players", { count: played }) : t("home.challengeUnplayed"),
    t("home.challengeOpenUntil", { date: dateOf(expires_at) }),
    unusualWords(settings.dictionary),
  );
  const title = dotted(t("home.letters", { count: settings.length }), id);
  return { path: `c/${id}`, title, facts };
}
