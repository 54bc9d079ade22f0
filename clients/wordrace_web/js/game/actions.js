/** The control for each of a game's `actions` once it has begun, and the ways on from its end. */

import { h } from "../browser/dom.js";
import { go } from "../browser/navigation.js";
import { highContrast } from "../browser/preferences.js";
import { controls } from "../lobby/controls.js";
import { pathIn } from "../player/word-language.js";
import { spellingOf } from "../server/alphabets.js";
import { can, isRematched, mySeat } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { shareText } from "../text/marks.js";
import { dailyNote } from "../text/wording.js";
import { share } from "../widgets/clipboard.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { confirmed } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { homeworkSteps } from "./next-word.js";
import { stakes } from "./stakes.js";

/**
 * By the place on the screen, then by action, in the order that they are drawn.
 * @satisfies {Record<string, Place<View>>}
 */
export const ACTIONS = {
  topBar: {
    resign: (view, command) => iconButton("flag", t("action.giveUp"), () => giveUp(view, command)),
  },
  nextSteps: {
    rematch: (view, command) =>
      !missedRematch(view) &&
      button(
        [icon("again"), rematchLabel(view)],
        () => rematch(command),
        view.quick ? "button" : "button primary",
      ),
    share: (view) => shareButton(view),
  },
  belowResult: {
    review: (view) => [
      link([icon("chart"), t("action.openReview")], `g/${view.id}#review`, ""),
      // In a class, a pupil sees no letters but their own.
      view.players.every(({ rows }) => rows.every(({ word }) => word)) &&
        link([icon("play"), t("action.openReplay")], `g/${view.id}#replay`, ""),
    ],
  },
};

/** @type {(view: View, command: Send) => Promise<void>} */
async function giveUp(view, command) {
  if (await confirmed(t("action.giveUpQuestion"), stakes(view), t("action.giveUp")))
    await command();
}

/** @type {(view: View, address?: () => string) => HTMLElement} */
function shareButton(view, address) {
  const rows = mySeat(view)?.rows ?? [];
  const result = () =>
    shareText(view.settings, rows, highContrast(), spellingOf(view), dailyNote(view));
  const send = () => share([result(), address?.()].filter(Boolean).join("\n\n"));
  return button([icon("share"), t("action.share")], send);
}

/** @param {View} view */
const rematchLabel = (view) =>
  view.settings.mode !== "race"
    ? t("action.playAgain")
    : isRematched(view)
      ? t("action.joinRematch")
      : t("action.rematch");

/** @param {View} view whether the race's one rematch can no longer have the viewer */
const missedRematch = ({ settings, rematch_status: status, in_rematch }) =>
  settings.mode === "race" && (status === "cancelled" || (status === "begun" && !in_rematch));

/** @param {Send} command */
async function rematch(command) {
  const { game } = /** @type {GameMessage} */ (await command());
  // Asking for a rematch says that one is ready for it.
  if (can(game, "ready")) await command({ type: "ready", game: game.id });
  go(`g/${game.id}`);
}

/**
 * What a player can do once their board has closed.
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {() => string} [address] gives the link, if any, that goes with a shared result
 */
export function nextSteps(view, signal, address) {
  if (view.word_count) return homeworkSteps(view);
  const rival = view.quick && view.you && newRival(view);
  const steps = {
    ...ACTIONS.nextSteps,
    ...(address && { share: () => shareButton(view, address) }),
  };
  return h("div", "actions", rival, onward(view), controls(steps, view, signal));
}

/** @param {View} view */
export const newRival = ({ settings }) =>
  link(t("next.newRival"), pathIn(settings.dictionary, "#quick"), "button primary");

/** @param {View} view where to go, for somebody who is offered no rematch */
function onward(view) {
  if (can(view, "rematch") && !missedRematch(view)) return null;
  /** @type {(label: Child, path: string) => Child} */
  const way = (label, path) => link(label, path, "button primary");
  if (view.challenge)
    return way(view.you ? t("next.howEveryoneDid") : t("next.tryChallenge"), `c/${view.challenge}`);
  if (view.settings.mode === "daily")
    return way([icon("calendar"), t("next.moreDays")], pathIn(view.settings.series, "#archive"));
  if (isRematched(view)) return way(t("next.watchRematch"), `g/${view.rematch}#watch`);
  return way(t("next.playAGame"), "");
}
