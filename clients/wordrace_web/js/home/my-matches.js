/** Making a match, and the list of those that the player hosts or is in. */

import { h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { onDevice } from "../browser/storage.js";
import { chosenDictionary } from "../player/word-language.js";
import { create, get } from "../server/rest.js";
import { isOver } from "../server/view.js";
import { list, ordinal, t } from "../text/catalogue.js";
import { dotted, isolated, matchTitle, momentOf } from "../text/wording.js";
import { foldedList } from "./folded-list.js";
import { unusualWords } from "./language-menu.js";

/** With the rules that the player last chose for a match. */
function newMatch() {
  const rules = /** @type {Options | null} */ (onDevice.read("setup:match"));
  return create("m", "matches", { settings: { ...rules, dictionary: chosenDictionary() } });
}

export const raceFriends = () => goWhenAnswered(newMatch());

export async function newMatchScreen() {
  await goWhenAnswered(newMatch(), replaceWith);
  return h("div");
}

/** @param {import("../widgets/current.js").Keeper} current */
export function myMatches(current) {
  const load = async () => chains(await get("me/matches")).flatMap(item);
  return current.part("stack tight", load, (items) => foldedList(t("home.yourMatches"), items));
}

/**
 * Matches that were played one after another on one link, in the order given. Two that name the
 * same third belong together too, since the player may have sat that one out.
 * @param {MatchView[]} matches
 */
function chains(matches) {
  const idsOf = (/** @type {MatchView} */ { id, previous, again }) => [id, previous, again];
  /** @type {MatchView[][]} */
  const found = [];
  for (const match of matches) {
    const linked = (/** @type {MatchView} */ other) =>
      idsOf(other).some((id) => id && idsOf(match).includes(id));
    const [first, ...others] = found.filter((chain) => chain.some(linked));
    if (first) first.push(...others.flatMap((chain) => chain.splice(0)), match);
    else found.push([match]);
  }
  return found;
}

/** @param {MatchView[]} chain */
function item(chain) {
  const [latest, ...earlier] = chain.filter(({ status }) => status !== "cancelled").map(entry);
  return latest ? { ...latest, earlier } : [];
}

/** @param {MatchView} match */
function entry(match) {
  const { round, rounds } = match;
  const others = match.standings.filter((row) => row.id !== match.you && !row.left);
  const company =
    others.length > 2
      ? t("home.players", { count: others.length + (match.you ? 1 : 0) })
      : others.length > 0 &&
        t("home.withPlayers", { names: list(others.map(({ name }) => isolated(name))) });
  const progress = isOver(match)
    ? t("home.matchFinished")
    : match.status === "playing"
      ? t(rounds ? "home.roundOfIsOn" : "home.roundIsOn", { round, rounds })
      : round
        ? t("home.roundsPlayed", { count: round })
        : t("home.inLobby");
  const me = match.standings.find(({ id }) => id === match.you);
  const place =
    isOver(match) &&
    me &&
    t("stats.placeOfPlayers", { ordinal: ordinal(me.place), players: match.standings.length });
  const date = match.is_class && momentOf(match.date);
  const facts = dotted(date, progress, place, company, unusualWords(match.settings.dictionary));
  // Without the fragment, the link would lead on to the latest match.
  return { path: `m/${match.id}${match.again ? "#result" : ""}`, title: matchTitle(match), facts };
}
