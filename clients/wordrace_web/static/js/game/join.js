/** Arriving at a game without a seat in it. */

import { h, redraw } from "../browser/dom.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { insist } from "../server/socket.js";
import { isolated } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { settingChips } from "../widgets/layout.js";
import { notice, ownRaceLink } from "../widgets/notice.js";

/** @param {View} view */
const watchLink = (view, classes = "button primary") =>
  link("Watch", `g/${view.id}#watch`, classes);

/**
 * Takes a free seat at once, after asking for a name if there is none.
 * @param {View} first
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @returns {Live}
 */
export function doorScreen(first, info, signal) {
  const node = h("div");

  /** @param {View} view */
  function draw(view) {
    if (view.status !== "lobby") {
      const advice = "It began without you, but you can watch it live.";
      return notice("This game has begun", advice, watchLink(view), ownRaceLink("button"));
    }
    if (isFull(view)) {
      const advice = "Every seat is taken. Wait here in case one comes free, or watch.";
      return notice("This race is full", advice, watchLink(view), ownRaceLink("button"));
    }
    if (currentPlayer()) {
      insist({ type: "join", game: view.id }, signal).catch((error) => {
        const { code, message } = asRefusal(error);
        // The push that explains these two is on its way.
        if (code !== "game_full" && code !== "already_started")
          redraw(node, code, () => notice("Can't join", message));
      });
      return notice("Joining", "Taking your seat…");
    }
    const host = view.players.find((player) => player.id === view.host);
    const greeting = host
      ? `${isolated(host.name)} invites you to a race`
      : "You are invited to a race";
    return firstVisit(
      [h("p", "lead", greeting), settingChips(view.settings)],
      nameForm(info, "Join the race"),
      watchLink(first, "button quiet"),
    );
  }
  return { node, update: (view) => redraw(node, isFull(view), () => draw(view)) };
}

/** @param {View} view */
const isFull = (view) => view.player_count === view.settings.seats;

export function cancelledNotice() {
  return notice(
    "This race was cancelled",
    "Its host left, or it waited too long to start.",
    ownRaceLink(),
  );
}

/** @param {View} view */
export function removedNotice(view) {
  return notice(
    "You have no seat",
    "The host freed your seat, or you left on another device.",
    watchLink(view),
  );
}
