/** A team is shown by its name, with its colour beside it. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";

const NAMES = [
  ...["team.red", "team.blue", "team.green", "team.yellow"],
  ...["team.purple", "team.orange", "team.pink", "team.grey"],
];

/** @param {number} team from 1 */
export const teamName = (team) => t(NAMES[team - 1] ?? "");

/** @param {number} team */
export const teamTag = (team) => h("span", { class: "team", "data-team": team }, teamName(team));
