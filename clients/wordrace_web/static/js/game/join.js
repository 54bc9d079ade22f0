/** Arriving at a game without a seat in it. */

import { fill, h, redraw } from "../browser/dom.js";
import { nameForm, signInButton } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { pathIn } from "../player/word-language.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { sendUntilAnswered } from "../server/socket.js";
import { t } from "../text/catalogue.js";
import { isolated } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { notice, ownRaceLink } from "../widgets/notice.js";
import { settingChips } from "./settings.js";
import { can } from "./view.js";

/** @param {View} view */
const watchLink = (view, classes = "button primary") =>
  link(t("join.watch"), `g/${view.id}#watch`, classes);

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
      const title = reason === "kicked" ? t("join.removed") : t("join.refused");
      fill(node, notice(title, `${message}.`, watchLink(view)));
    });
  }

  /** @param {View} view */
  function draw(view) {
    const open = can(view, "join");
    // Where a view offers no seat, only the refusal tells a kick from a full race.
    if (currentPlayer() && !(open && unseated)) ask(view);
    if (unseated) {
      const seat = open && link(t("join.takeSeat"), `g/${view.id}`, "button primary");
      const why = t("join.noSeatWhy");
      return notice(t("join.noSeat"), why, seat, watchLink(view, "button"));
    }
    if (!open) {
      const [title, advice] =
        view.status === "lobby"
          ? [t("join.full"), t("join.fullAdvice")]
          : [t("join.begun"), t("join.begunAdvice")];
      const back = !currentPlayer() && signInButton("button");
      return notice(title, advice, watchLink(view), ownRaceLink("button"), back);
    }
    if (currentPlayer()) return notice(t("join.joining"), t("join.takingSeat"));
    const host = view.players.find((player) => player.id === view.host);
    const greeting = host ? t("join.invitedBy", { name: isolated(host.name) }) : t("join.invited");
    return firstVisit(
      [h("p", "lead", greeting), settingChips(view.settings)],
      nameForm(info, t("join.submit")),
      watchLink(view, "button quiet"),
    );
  }
  return {
    node,
    update: (view) => redraw(node, can(view, "join"), () => draw(view)),
  };
}

/** @param {View} view */
export function cancelledNotice({ quick, settings }) {
  if (quick) {
    const why = t("join.calledOffWhy");
    const again = link(t("next.newRival"), pathIn(settings.dictionary, "#quick"), "button primary");
    return notice(t("join.calledOff"), why, again);
  }
  return notice(t("join.cancelled"), t("join.cancelledWhy"), ownRaceLink());
}
