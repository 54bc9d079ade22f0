/** Making a match, and the list of those that the player hosts or is in. */

import { fill, h } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { isOver } from "../game/view.js";
import { asRefusal } from "../server/refusal.js";
import { create, get } from "../server/rest.js";
import { count, dotted, isolated, matchTitle, roundTitle } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";
import { foldedList } from "./folded-list.js";

export const raceFriends = () => goWhenAnswered(create("m", "matches", {}));

export function myMatches() {
  const node = h("section", "stack tight");
  /** @param {MatchView[]} matches */
  function draw(matches) {
    const items = matches.filter(({ status }) => status !== "cancelled").map(entry);
    fill(node, foldedList("Your matches", items));
  }
  get("me/matches").then(draw, asRefusal);
  return node;
}

/** @param {MatchView} match */
function entry(match) {
  const others = match.standings.filter((row) => row.id !== match.you && !row.left);
  const company =
    others.length > 2
      ? count(others.length + (match.you ? 1 : 0), "player")
      : others.length > 0 && `with ${others.map(({ name }) => isolated(name)).join(" and ")}`;
  const progress = isOver(match)
    ? "Finished"
    : match.status === "playing"
      ? `${roundTitle(match)} is on`
      : match.round
        ? `${count(match.round, "round")} played`
        : "In the lobby";
  const label = [caption(matchTitle(match), dotted(progress, company)), icon("next")];
  return h("li", "", link(label, `m/${match.id}`, "spread"));
}
