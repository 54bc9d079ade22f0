/** A match's settings, in a few words each. */

import { h } from "../browser/dom.js";
import { settingChips } from "../game/settings.js";
import { t } from "../text/catalogue.js";
import { wordsOf } from "../text/dictionaries.js";

/** @type {Record<string, [string, string]> & Record<Required<NewMatch>["scoring"], [string, string]>} */
export const SCORING = {
  points: [t("matchSettings.scoringPoints"), t("matchSettings.scoringPointsHint")],
  wins: [t("matchSettings.scoringWins"), t("matchSettings.scoringWinsHint")],
  knockout: [t("matchSettings.scoringKnockout"), t("matchSettings.scoringKnockoutHint")],
};

/** @param {MatchView} match */
export const isBestOf = ({ scoring, rounds }) => scoring === "wins" && rounds !== null;

/** @param {MatchView} match */
export function matchChips(match) {
  const { settings, scoring, rounds, advance, word_count } = match;
  const chips = settingChips(
    settings,
    match.any_letters && t("matchSettings.anyLetters"),
    match.locked && t("match.isLocked"),
  );
  // The host's words have lengths of their own.
  const length = chips.querySelector("[data-setting=length]");
  if (word_count !== null) length?.replaceChildren(t("matchSettings.hostsWords"));
  // They can have a language of their own too, which need not be the dictionary's.
  if (!wordsOf(settings, match.any_letters))
    chips.querySelector("[data-setting=dictionary]")?.remove();
  const facts = [
    isBestOf(match) ? t("matchSettings.bestOf", { rounds }) : (SCORING[scoring]?.[0] ?? scoring),
    rounds !== null && !isBestOf(match) && t("match.roundCount", { count: rounds }),
    match.teams.length > 0 && t("team.count", { count: match.teams.length }),
    advance !== null &&
      (advance ? t("matchSettings.pause", { seconds: advance }) : t("matchSettings.noPause")),
  ];
  chips.prepend(...facts.flatMap((fact) => (fact ? h("li", "", fact) : [])));
  return chips;
}
