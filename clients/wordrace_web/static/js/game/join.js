/** Arriving at a game without a seat in it. */

import { fill, h, redraw } from "../browser/dom.js";
import { nameForm, signInButton } from "../player/sign-in.js";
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
 * @param {boolean} unseated the player has just lost their seat, so a new one is only offered
 * @param {AbortSignal} signal
 * @returns {Live}
 */
export function joinScreen(info, unseated, signal) {
  const node = h("div");

  /** @param {View} view */
  function ask(view) {
    sendUntilAnswered({ type: "join", game: view.id }, signal).catch((error) => {
      const { code, reason, message } = asRefusal(error);
      // The view explains these two.
      if (code === "game_full" || code === "already_started") return;
      const title = reason === "kicked" ? "You were removed" : "Can't join";
      fill(node, notice(title, `${message}.`, watchLink(view)));
    });
  }

  /** @param {View} view */
  function draw(view) {
    const open = can(view, "join");
    // Where a view offers no seat, only the refusal tells a kick from a full race.
    if (currentPlayer() && !(open && unseated)) ask(view);
    if (unseated) {
      const seat = open && link("Take a seat", `g/${view.id}`, "button primary");
      const why = "You were away for too long, or you left on another device.";
      return notice("You have no seat", why, seat, watchLink(view, "button"));
    }
    if (!open) {
      const [title, advice] =
        view.status === "lobby"
          ? [
              "This race is full",
              "Every seat is taken. Wait here in case one comes free, or watch.",
            ]
          : ["This game has begun", "It began without you, but you can watch it live."];
      const back = !currentPlayer() && signInButton("button");
      return notice(title, advice, watchLink(view), ownRaceLink("button"), back);
    }
    if (currentPlayer()) return notice("Joining", "Taking your seat…");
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

/** @param {View} view */
export function cancelledNotice({ quick }) {
  if (quick) {
    const why = "It did not reach both players in time, so it counts for nothing.";
    return notice("This match was called off", why, link("New rival", "#quick", "button primary"));
  }
  return notice(
    "This race was cancelled",
    "Its host left, or it waited too long to start.",
    ownRaceLink(),
  );
}
