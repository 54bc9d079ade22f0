/** The challenges that the player has made. The list shows no word. */

import { fill, h } from "../browser/dom.js";
import { asRefusal } from "../server/refusal.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dateOf, dotted } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";
import { foldedList } from "./folded-list.js";
import { unusualWords } from "./language-menu.js";

export function myChallenges() {
  const node = h("section", "stack tight");
  /** @param {Challenge[]} made */
  const draw = (made) => fill(node, foldedList(t("home.yourChallenges"), made.map(entry)));
  get("me/challenges").then(draw, asRefusal);
  return node;
}

/** @param {Challenge} challenge */
function entry({ id, settings, attempt_count: played, expires_at }) {
  const facts = dotted(
    played ? t("home.players", { count: played }) : t("home.challengeUnplayed"),
    t("home.challengeOpenUntil", { date: dateOf(expires_at) }),
    unusualWords(settings.dictionary),
  );
  const label = [
    caption(dotted(t("home.letters", { count: settings.length }), id), facts),
    icon("next"),
  ];
  return h("li", "", link(label, `c/${id}`, "spread"));
}
