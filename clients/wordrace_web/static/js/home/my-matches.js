/** Making a match, and the list of those that the player hosts or is in. */

import { fill, h } from "../browser/dom.js";
import { goWhenAnswered, replaceWith } from "../browser/navigation.js";
import { onDevice } from "../browser/storage.js";
import { chosenDictionary } from "../player/word-language.js";
import { asRefusal } from "../server/refusal.js";
import { create, get } from "../server/rest.js";
import { isOver } from "../server/view.js";
import { list, t } from "../text/catalogue.js";
import { dotted, isolated, matchTitle } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";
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

export function myMatches() {
  const node = h("section", "stack tight");
  /** @param {MatchView[]} matches */
  function draw(matches) {
    const items = matches.filter(({ status }) => status !== "cancelled").map(entry);
    fill(node, foldedList(t("home.yourMatches"), items));
  }
  get("me/matches").then(draw, asRefusal);
  return node;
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
  const words = unusualWords(match.settings.dictionary);
  const label = [caption(matchTitle(match), dotted(progress, company, words)), icon("next")];
  return h("li", "", link(label, `m/${match.id}`, "spread"));
}
