/** Before a race: the invitation, the seats, and the way to begin. */

import { helpButton } from "../boards/how-to-play.js";
import { h, redraw, setText } from "../browser/dom.js";
import { notify } from "../browser/notifications.js";
import { count, dotted, gameTitle, isolated, named } from "../text/wording.js";
import { icon } from "../widgets/icons.js";
import { invitation } from "../widgets/invitation.js";
import { nameTag, page } from "../widgets/layout.js";
import { controls } from "./actions.js";
import { settingChips } from "./settings.js";
import { fullScreenButton } from "./spectate.js";
import { can, isHost, rivalsOf } from "./view.js";

/**
 * @param {View} first
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @returns {Live}
 */
export function lobbyScreen(first, info, signal) {
  const heading = h("h2");
  const seats = h("ul", "list seats");
  const hostTools = h("div");
  const actions = h("div", "dock stack tight");
  const invitees = h("span");
  const invite = invitation(info, `g/${first.id}`, first.id, invitees);
  // A guest, and anybody in a rematch, cares more about who is here.
  const inviting = !first.you || (isHost(first) && first.round === 1);
  const node = page(
    {
      title: first.round > 1 ? gameTitle(first) : "Lobby",
      tools: [!first.you && fullScreenButton(), helpButton()],
      wide: true,
    },
    h(
      "div",
      first.you ? "lobby" : "lobby projector",
      inviting && invite,
      h(
        "div",
        "stack",
        h("section", "card stack tight", h("div", "spread", heading, hostTools), seats),
        settingChips(first.settings, first.chosen_word && "The host chose the word"),
        actions,
      ),
      !inviting && invite,
    ),
  );
  let known = new Set(first.players.map((player) => player.id));

  /**
   * @param {PlayerView} player
   * @param {View} view
   */
  function seat(player, view) {
    // A rematch keeps seats for those who are still reading the last result.
    const absent = view.round > 1 && !player.ready ? "Not here yet" : "Offline";
    const state =
      !player.online && player.id !== view.you ? absent : player.ready ? "Ready" : "Not ready";
    const wins = view.round > 1 && count(player.wins, "win");
    return h(
      "li",
      "spread",
      h("span", player.ready ? "lamp on" : "lamp", player.ready && icon("check")),
      h(
        "span",
        "caption",
        nameTag(player),
        h("small", "", dotted(state, player.id === view.host && "host", wins)),
      ),
      player.id !== view.you && controls("besideRival", view, signal, player),
    );
  }

  return {
    node,
    update(view) {
      const free = (view.settings.seats ?? 0) - view.player_count;
      const arrivals = view.players.filter((player) => !known.has(player.id));
      known = new Set(view.players.map((player) => player.id));
      if (arrivals.length)
        notify(`${arrivals.map((player) => isolated(player.name)).join(", ")} joined`);

      const vacancies = h("small", "caption", count(free, "free seat"));
      const waiting = waitingFor(view, free);
      setText(invitees, free > 0 ? "friends" : "watchers");
      setText(heading, `Players ${view.player_count}/${view.settings.seats}`);
      redraw(seats, [view.players, view.host, view.actions], () => [
        view.players.map((player) => seat(player, view)),
        free > 0 && h("li", "spread", h("span", "lamp free"), vacancies),
      ]);
      redraw(hostTools, view.actions, () => controls("aboveSeats", view, signal));
      redraw(actions, [view.actions, waiting], () => [
        h("small", "centred", waiting),
        h("div", "actions", controls("lobby", view, signal)),
      ]);
    },
  };
}

/**
 * @param {View} view
 * @param {number} free seats
 */
function waitingFor(view, free) {
  if (view.player_count < 2) return "Waiting for somebody to race…";
  const late = can(view, "ready") ? [] : rivalsOf(view).filter((player) => !player.ready);
  const names = late.length ? `Waiting for ${named(late)}. ` : "";
  if (!free) return `${names}It starts when everybody is ready.`;
  return `${names}${can(view, "start") ? "You" : "The host"} can start now, or wait for more.`;
}
