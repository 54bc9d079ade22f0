/** Arriving at a game without a seat in it. */

import { h, redraw } from "../browser/dom.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { sendUntilAnswered } from "../server/socket.js";
import { isolated } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { notice, ownRaceLink } from "../widgets/notice.js";
import { settingChips } from "./settings.js";
import { can } from "./view.js";

/** @param {View} view */
const watchLink = (view, classes = "button primary") =>
  link("Watch", `g/${view.id}#watch`, classes);

/**
 * Takes a free seat at once, after asking for a name if there is none.
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @returns {Live}
 */
export function joinScreen(info, signal) {
  const node = h("div");

  /** @param {View} view */
  function draw(view) {
    if (!can(view, "join")) {
      const [title, advice] =
        view.status === "lobby"
          ? [
              "This race is full",
              "Every seat is taken. Wait here in case one comes free, or watch.",
            ]
          : ["This game has begun", "It began without you, but you can watch it live."];
      return notice(title, advice, watchLink(view), ownRaceLink("button"));
    }
    if (currentPlayer()) {
      sendUntilAnswered({ type: "join", game: view.id }, signal).catch((error) => {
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
      watchLink(view, "button quiet"),
    );
  }
  return {
    node,
    update: (view) => redraw(node, can(view, "join"), () => draw(view)),
  };
}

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
