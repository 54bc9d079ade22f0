/** The teams: who is in each, the way to pick one, and then their places and points. */

import { h, redraw } from "../browser/dom.js";
import { controls } from "../lobby/controls.js";
import { hasScores } from "../lobby/messages.js";
import { place, score } from "../lobby/roster.js";
import { teamName, teamTag } from "../lobby/teams.js";
import { members, myRow } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { named } from "../text/wording.js";
import { button } from "../widgets/controls.js";

const MOST_NAMES = 6;

/**
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
export function teamTable(signal) {
  const list = h("ol", { class: "list table teams", "aria-label": t("team.heading") });
  const node = h("section", "card stack tight", h("h2", "", t("team.heading")), list);
  return {
    node,
    update({ match }) {
      node.hidden = !match.teams.length;
      const scored = hasScores(match);
      list.classList.toggle("scored", scored);
      for (const [index, row] of match.teams.entries()) {
        const item = list.children[index] ?? list.appendChild(h("li", "spread"));
        const names = named(
          members(match).filter(({ team }) => team === row.team),
          MOST_NAMES,
        );
        const mine = myRow(match)?.team === row.team;
        redraw(item, [row, names, mine, scored, match.actions.includes("team")], () => [
          scored && place(row),
          h(
            "span",
            "caption",
            h("span", "name", teamTag(row.team), mine && h("span", "tag", t("nameTag.you"))),
            h("small", "", names || t("team.empty")),
          ),
          scored && score(match, row),
          !mine && controls({ team: (_, command) => pick(row.team, command) }, match, signal),
        ]);
      }
      for (const gone of [...list.children].slice(match.teams.length)) gone.remove();
    },
  };
}

/** @type {(team: number, command: Send) => HTMLElement} */
function pick(team, command) {
  const control = button(t("team.join"), () => command({ team }), "button small");
  control.ariaLabel = t("team.joinNamed", { team: teamName(team) });
  return control;
}
