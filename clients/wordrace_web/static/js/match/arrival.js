/** Opens a match's link. A newcomer is asked their name before its screens are loaded. */

import { stylesheet } from "../browser/dom.js";
import { namePage } from "../lobby/invited.js";
import { currentPlayer } from "../server/identity.js";
import { onDemand } from "../server/on-demand.js";
import { serverInfo } from "../server/rest.js";
import { matchChips } from "./chips.js";
import { loadMatch } from "./follow.js";

/** @param {Visit} visit */
export async function matchScreen(visit) {
  const loadPhases = () => onDemand(import("./phases.js"));
  const [scene, info] = await Promise.all([
    loadMatch(visit),
    serverInfo(),
    stylesheet("match"),
    currentPlayer() && loadPhases(),
  ]);
  const asking = namePage(scene.match, visit, info, matchChips(scene.match));
  return asking ?? (await loadPhases()).phasesOf(scene, info, visit);
}
