/** The pieces that a match's screens are put together from. Each keeps itself up to date. */

import { answerTiles, meaningLink } from "../boards/board.js";
import { leadersFirst } from "../boards/leaders.js";
import { standings } from "../boards/standings.js";
import { h, styled } from "../browser/dom.js";
import { controlState } from "../lobby/controls.js";
import { can, isOver } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { answerInCapitals } from "../text/spelling.js";
import { isolated } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { panel } from "../widgets/layout.js";
import { matchChips, SCORING } from "./chips.js";

const QUIET = "button small quiet";
/** @type {Record<string, string>} */
const UNLISTED = { length: "match.unlistedLength", language: "match.unlistedLanguage" };

/** Only whoever gave the words is told which one it was. */
export const unlistedNote = () =>
  panel(
    "stack",
    ({ match }) => !isOver(match) && match.unlisted && [match.unlisted, match.unlisted_because],
    (shown, { match }) => {
      const key = UNLISTED[match.unlisted_because ?? ""] ?? "match.unlistedWord";
      return shown && h("p", "callout", t(key, { word: isolated(match.unlisted ?? "") }));
    },
  );

export const rulesInBrief = () =>
  panel("stack tight centred", controlState, (_, /** @type {Scene} */ { match }) => [
    matchChips(match),
    h("small", "", SCORING[match.scoring]?.[1], match.teams.length > 0 && [" ", t("team.rule")]),
    otherMatches(match),
  ]);

/** @param {MatchView} match the way back along its link's matches, and forward for an outsider */
export const otherMatches = (match) => [
  match.previous && link(t("match.previousTable"), `m/${match.previous}#result`, QUIET),
  match.again && !can(match, "again") && link(t("match.latest"), `m/${match.again}`, QUIET),
];

/** The round that has just been counted. While one is played, that is the one before it. */
export const countedRound = (/** @type {Scene} */ { match, last }) =>
  last?.round === match.round - (match.status === "playing" ? 1 : 0) ? last : null;

/** @param {Scene} scene the counted round's word in capitals, to stand in a sentence */
export function countedWord(scene) {
  const round = countedRound(scene);
  return round?.answer ? isolated(answerInCapitals(round)) : "";
}

export const lastWord = () =>
  panel(
    "stack",
    (scene) => countedRound(scene)?.answer,
    (word, scene) => {
      const round = countedRound(scene);
      return word && round && h("div", "", answerTiles(round), meaningLink(round));
    },
  );

/** @param {(scene: Scene) => View | null} [which] the round whose clue it is */
export const roundClue = (which = countedRound) =>
  panel(
    "round-clue",
    (scene) => which(scene)?.clue,
    (clue) =>
      clue &&
      styled(h("p", { dir: "auto", role: "note", "aria-label": t("board.clue") }, clue), {
        letters: clue.length,
      }),
  );

export const lastBoards = () =>
  panel(
    "stack tight boards",
    (scene) => countedRound(scene)?.id,
    (_, scene) => {
      const round = countedRound(scene);
      if (!round) return null;
      const { players, player_count: total, outcome } = round;
      return [
        standings(leadersFirst(players), round, outcome?.kind !== "unsolved"),
        players.length < total &&
          h("small", "centred", t("match.boardsShown", { shown: players.length, count: total })),
      ];
    },
  );
