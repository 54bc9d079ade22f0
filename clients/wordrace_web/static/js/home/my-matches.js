/** Making a match, and the list of those that the player hosts or is in. */

import { fill, h } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { isOver } from "../game/view.js";
import { chosenDictionary } from "../player/word-language.js";
import { asRefusal } from "../server/refusal.js";
import { create, get } from "../server/rest.js";
import { list, t } from "../text/catalogue.js";
import { dotted, isolated, matchTitle } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";
import { foldedList } from "./folded-list.js";
import { unusualWords } from "./language-menu.js";

export const raceFriends = () =>
  goWhenAnswered(create("m", "matches", { settings: { dictionary: chosenDictionary() } }));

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
