/** Before a race: the invitation, the seats, and the way to begin. */

import { helpButton } from "../boards/how-to-play.js";
import { h, redraw, setText } from "../browser/dom.js";
import { notify } from "../browser/notifications.js";
import { t } from "../text/catalogue.js";
import { dotted, gameTitle, named, sentences } from "../text/wording.js";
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
  const inviteHeading = h("span");
  const invite = invitation(info, `g/${first.id}`, first.id, inviteHeading);
  // A guest, and anybody in a rematch, cares more about who is here.
  const inviting = !first.you || (isHost(first) && first.round === 1);
  const node = page(
    {
      title: first.round > 1 ? gameTitle(first) : t("lobby.title"),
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
        settingChips(first.settings, first.chosen_word && t("lobby.chosenWord")),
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
    const absent = view.round > 1 && !player.ready ? t("lobby.notHereYet") : t("board.offline");
    const state =
      !player.online && player.id !== view.you
        ? absent
        : player.ready
          ? t("lobby.ready")
          : t("lobby.notReady");
    const wins = view.round > 1 && t("lobby.wins", { count: player.wins });
    return h(
      "li",
      "spread",
      h("span", player.ready ? "lamp on" : "lamp", player.ready && icon("check")),
      h(
        "span",
        "caption",
        nameTag(player),
        h("small", "", dotted(state, player.id === view.host && t("lobby.hostTag"), wins)),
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
        notify(t("lobby.joined", { names: named(arrivals), count: arrivals.length }));

      const vacancies = h("small", "caption", t("lobby.freeSeats", { count: free }));
      const waiting = waitingFor(view, free);
      setText(inviteHeading, free > 0 ? t("lobby.inviteFriends") : t("lobby.inviteWatchers"));
      setText(
        heading,
        t("lobby.players", { taken: view.player_count, seats: view.settings.seats ?? 0 }),
      );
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
  if (view.player_count < 2) return t("lobby.waitingForAnybody");
  const late = can(view, "ready") ? [] : rivalsOf(view).filter((player) => !player.ready);
  const who = late.length > 0 && t("lobby.waitingForNames", { names: named(late) });
  if (!free) return sentences(who, t("lobby.startsWhenReady"));
  return sentences(who, can(view, "start") ? t("lobby.youCanStart") : t("lobby.hostCanStart"));
}
