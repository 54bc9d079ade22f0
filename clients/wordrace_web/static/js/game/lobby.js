/** Before a race: the invitation, the seats, and the way to begin. */

import { helpButton } from "../boards/how-to-play.js";
import { h, redraw, setText } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { beckon } from "../browser/notifications.js";
import { call } from "../server/rest.js";
import { insist, send } from "../server/socket.js";
import { capitalized, count, gameTitle, isolated } from "../text/wording.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { invitation } from "../widgets/invitation.js";
import { nameTag, page, settingChips } from "../widgets/layout.js";
import { fullScreenButton } from "./spectate.js";
import { isHost, mySeat } from "./view.js";

/** @type {Record<string, string>} */
const BOT_STYLES = {
  random: "Gentle: any word that fits",
  frequency: "Steady: favours common letters",
  vowels: "Steady: hunts the vowels first",
  entropy: "Sharp: learns the most from each guess",
  expert: "Ruthless: searches for the best play",
};

/**
 * @param {View} first
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @returns {Live}
 */
export function lobbyScreen(first, info, signal) {
  const game = first.id;
  const heading = h("h2");
  const seats = h("ul", "list seats");
  const hostTools = h("div");
  const actions = h("div", "dock stack tight");
  const invitees = h("span");
  const invite = invitation(info, `g/${game}`, game, invitees);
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

  /** @type {(type: string, fields?: object) => Promise<unknown>} */
  const command = (type, fields) => insist({ type, game, ...fields }, signal);

  function chooseBot() {
    const items = info.house_bots.map((bot) => {
      const caption = h(
        "span",
        "caption",
        h("strong", "", capitalized(bot)),
        h("small", "", BOT_STYLES[bot]),
      );
      const seat = () => {
        dialog.close();
        return send({ type: "add_bot", game, bot });
      };
      return h("li", "", button([caption, icon("next")], seat, "spread"));
    });
    const dialog = openDialog("Add a bot", h("ul", "list", items));
  }

  async function leave() {
    await call("POST", `games/${game}/resign`);
    replaceWith("");
  }

  /**
   * @param {PlayerView} player
   * @param {View} view
   */
  function seat(player, view) {
    // A rematch keeps seats for those who are still reading the last result.
    const absent = view.round > 1 && !player.ready ? "Not here yet" : "Offline";
    const state =
      !player.online && player.id !== view.you ? absent : player.ready ? "Ready" : "Not ready";
    const facts = [
      state,
      player.id === view.host && "host",
      view.round > 1 && count(player.wins, "win"),
    ];
    const kick = () => command("kick", { player: player.id });
    return h(
      "li",
      "spread",
      h("span", player.ready ? "lamp on" : "lamp", player.ready && icon("check")),
      h("span", "caption", nameTag(player), h("small", "", facts.filter(Boolean).join(" · "))),
      isHost(view) && player.id !== view.you && iconButton("close", `Remove ${player.name}`, kick),
    );
  }

  return {
    node,
    update(view) {
      const me = mySeat(view);
      const host = isHost(view);
      const free = (view.settings.seats ?? 0) - view.player_count;
      const enough = view.player_count > 1;
      const arrivals = view.players.filter((player) => !known.has(player.id));
      known = new Set(view.players.map((player) => player.id));
      if (arrivals.length)
        beckon(`${arrivals.map((player) => isolated(player.name)).join(", ")} joined`);

      setText(invitees, free > 0 ? "friends" : "watchers");
      setText(heading, `Players ${view.player_count}/${view.settings.seats}`);
      redraw(seats, [view.players, view.host], () => [
        view.players.map((player) => seat(player, view)),
        free > 0 &&
          h(
            "li",
            "spread",
            h("span", "lamp free"),
            h("small", "caption", count(free, "free seat")),
          ),
      ]);
      redraw(
        hostTools,
        host && free > 0,
        () => host && free > 0 && button("Add a bot", chooseBot, "button small"),
      );
      const waiting = !enough
        ? "Waiting for somebody to race…"
        : free
          ? `${host ? "You" : "The host"} can start now, or wait for more.`
          : "It starts when everybody is ready.";
      redraw(actions, [me?.ready, host, waiting], () => [
        h("small", "centred", waiting),
        h(
          "div",
          "actions",
          (me || host) && button("Leave", leave, "button quiet"),
          host &&
            enough &&
            button(
              "Start now",
              () => command("start"),
              me?.ready === false ? "button" : "button primary",
            ),
          me?.ready === false && button("I'm ready", () => command("ready"), "button primary"),
          !me && !host && free > 0 && link("Take a seat", `g/${game}`, "button primary"),
        ),
      ]);
    },
  };
}
