/** A game as its spectators see it, and a host who has it on a projector. */

import { underClue } from "../boards/clue.js";
import { boardWall } from "../boards/live-boards.js";
import { h, redraw, setText } from "../browser/dom.js";
import { announce } from "../browser/notifications.js";
import { controls } from "../lobby/controls.js";
import { winnerOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { dotted, gameTitle, isolated } from "../text/wording.js";
import { fullScreenButton } from "../widgets/controls.js";
import { dated, topBar } from "../widgets/layout.js";
import { raceClock } from "../widgets/timers.js";
import { ACTIONS } from "./actions.js";
import { variants, WIN_RULES } from "./settings.js";

/**
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {Frame} [frame]
 * @returns {Live}
 */
export function spectateScreen(view, signal, frame) {
  const wall = boardWall(view, signal);
  const { clock, countdown } = raceClock(() => view, signal);
  const message = h("p", "message");
  const tools = h("span", "spread");
  wall.node.append(countdown);
  return {
    node: h(
      "div",
      "arena spectating",
      topBar(frame?.title ?? dated(t("spectate.title", { game: gameTitle(view) }), view), [
        clock,
        tools,
        fullScreenButton(),
      ]),
      frame?.banner,
      h("main", "", underClue(view, wall.node), message),
    ),
    update(next) {
      const winner = winnerOf(next);
      if (winner && !view.winner) announce(wins(next, winner.name));
      view = next;
      redraw(tools, view.actions, () => controls(ACTIONS.topBar, view, signal));
      const shown = wall.draw(view.players, view.player_count, view.field?.danger);
      const news = winner ? wins(view, isolated(winner.name)) : WIN_RULES[view.settings.win ?? ""];
      const part =
        shown < view.player_count &&
        t("spectate.leadingPlayers", { count: shown, total: view.player_count });
      setText(message, dotted(news, part, variants(view, frame)));
    },
  };
}

/**
 * @param {View} view
 * @param {string} name
 */
function wins(view, name) {
  return view.match ? t("match.roundPlayerWins", { names: name }) : t("result.winner", { name });
}
