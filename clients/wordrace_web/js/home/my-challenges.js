/** The challenges and homework that the player has made, and their own homework. No word shows. */

import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { closingOf, dateOf, dotted, homeworkTitle, momentOf } from "../text/wording.js";
import { foldedList } from "./folded-list.js";
import { unusualWords } from "./language-menu.js";

/** @param {import("../widgets/current.js").Keeper} current */
export function myChallenges(current) {
  const load = () => /** @type {Promise<Challenge[]>} */ (get("me/challenges"));
  return current.part("stack tight", load, (made) => [
    foldedList(t("home.homeworkSet"), made.filter(isHomework).map(homeworkSet)),
    foldedList(t("home.yourChallenges"), made.filter((one) => !isHomework(one)).map(item)),
  ]);
}

/** @param {import("../widgets/current.js").Keeper} current */
export function myHomework(current) {
  const isPast = (/** @type {Challenge} */ one) =>
    Number(one.closed || one.done === one.word_count);
  async function load() {
    /** @type {Challenge[]} */
    const begun = await get("me/homework");
    return begun.sort((a, b) => isPast(a) - isPast(b)).map(homeworkBegun);
  }
  return current.part("stack tight", load, (items) => foldedList(t("home.yourHomework"), items));
}

/** @param {Challenge} challenge */
const isHomework = ({ word_count }) => word_count > 1;

/** @param {Challenge} challenge */
const playersOf = ({ attempt_count: count }) =>
  count ? t("home.players", { count }) : t("home.challengeUnplayed");

/** @param {Challenge} challenge */
function item(challenge) {
  const { id, title, settings, closes_at, expires_at } = challenge;
  const facts = dotted(
    playersOf(challenge),
    closes_at ? closingOf(challenge) : t("home.challengeOpenUntil", { date: dateOf(expires_at) }),
    unusualWords(settings.dictionary),
  );
  const name = title || dotted(t("home.letters", { count: settings.length }), id);
  return { path: `c/${id}`, title: name, facts };
}

/** @param {Challenge} homework */
const homeworkSet = (homework) => entry(homework, playersOf(homework));

/** @param {Challenge} homework */
const homeworkBegun = (homework) =>
  entry(homework, t("homework.wordsDone", { done: homework.done, count: homework.word_count }));

/** @type {(homework: Challenge, progress: string) => import("./folded-list.js").Item} */
function entry(homework, progress) {
  const { id, made_at, closes_at } = homework;
  const facts = dotted(momentOf(made_at ?? 0), progress, closes_at !== null && closingOf(homework));
  return { path: `c/${id}`, title: homeworkTitle(homework), facts };
}
