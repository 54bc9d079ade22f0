/** How a match stands, in the words that the host's screen and the projector share. */

import { myStanding } from "../match/messages.js";
import { countedRound } from "../match/panels.js";
import { verdict } from "../match/result.js";
import { members } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { dotted, roundTitle } from "../text/wording.js";

/** The round that is being played, once its view has arrived. */
export const liveRound = (/** @type {Scene} */ { match, round }) =>
  match.status === "playing" ? round : null;

/** The round that is being played, or else the one that has just been. */
export const roundInSight = (/** @type {Scene} */ scene) =>
  scene.match.status === "playing" ? scene.round : countedRound(scene);

/**
 * Those whose board is open although they have no connection. The round waits until they are away.
 * @param {Scene} scene
 */
export function holdingUp(scene) {
  const open = liveRound(scene)?.field?.progress.filter(({ status }) => status === "playing");
  return members(scene.match).filter(
    (row) => !row.online && !row.away && open?.some(({ id }) => id === row.id),
  );
}

/**
 * @param {Scene} scene
 * @returns {[when: string, news: string]}
 */
export function headline(scene) {
  const { match } = scene;
  if (match.status === "lobby") {
    const here = members(match).filter((row) => !row.away).length;
    return [
      match.rounds ? t("match.roundCount", { count: match.rounds }) : "",
      t("class.playersHere", { count: here }),
    ];
  }
  if (match.status !== "playing") {
    const [when, who] = verdict(scene);
    return [dotted(when, myStanding(match)), who];
  }
  const round = liveRound(scene);
  const { progress = [], danger = [] } = round?.field ?? {};
  const solved = progress.filter(({ status }) => status === "solved").length;
  return [
    roundTitle(match),
    round?.status === "countdown" || !round
      ? t("class.getReady")
      : dotted(
          t("class.playersWhoSolved", { count: solved, total: progress.length }),
          danger.length > 0 && t("class.playersInDanger", { count: danger.length }),
        ),
  ];
}
