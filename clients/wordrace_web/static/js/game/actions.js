/** The control for each of a view's `actions`. The server says which of them are open. */

import { h } from "../browser/dom.js";
import { go, replaceWith } from "../browser/navigation.js";
import { highContrast } from "../browser/preferences.js";
import { spellingOf } from "../server/alphabets.js";
import { call, serverInfo } from "../server/rest.js";
import { send, sendUntilAnswered } from "../server/socket.js";
import { t } from "../text/catalogue.js";
import { shareText } from "../text/marks.js";
import { share } from "../widgets/clipboard.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { confirmed, openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";
import { can, mySeat } from "./view.js";

/**
 * `command` sends the command of the action's name for this game, until it is answered.
 * @typedef {(fields?: object) => Promise<Message>} Send
 * @typedef {(view: View, command: Send, player?: PlayerView) => Child} Control
 */

/**
 * By the place on the screen, then by action, in the order that they are drawn.
 * @satisfies {Record<string, Record<string, Control>>}
 */
export const ACTIONS = {
  lobby: {
    resign: (view) => button(t("action.leave"), () => leave(view), "button quiet"),
    start: (view, command) =>
      button(t("action.startNow"), command, can(view, "ready") ? "button" : "button primary"),
    ready: (_, command) => button(t("action.ready"), command, "button primary"),
    join: (view) => link(t("join.takeSeat"), `g/${view.id}`, "button primary"),
  },
  aboveSeats: {
    add_bot: (view) =>
      button(t("action.addBot"), () => chooseBot({ game: view.id }), "button small"),
  },
  besideRival: {
    kick: (_, command, player) =>
      iconButton("close", t("action.removePlayer", { name: player?.name ?? "" }), () =>
        command({ player: player?.id }),
      ),
  },
  topBar: {
    resign: (view, command) => iconButton("flag", t("action.giveUp"), () => giveUp(view, command)),
  },
  nextSteps: {
    rematch: (view, command) =>
      button(
        [icon("again"), rematchLabel(view)],
        () => rematch(command),
        view.quick ? "button" : "button primary",
      ),
    share: (view) =>
      button([icon("share"), t("action.share")], () =>
        share(shareText(view.settings, mySeat(view)?.rows ?? [], highContrast(), spellingOf(view))),
      ),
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

/**
 * The controls that the view offers in one place.
 * @param {keyof typeof ACTIONS} place
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {PlayerView} [player] the rival whom they stand beside
 */
export function controls(place, view, signal, player) {
  return Object.entries(ACTIONS[place]).map(([type, /** @type {Control} */ control]) => {
    /** @type {Send} */
    const command = (fields) =>
      sendUntilAnswered(
        /** @type {RepeatableCommand} */ ({ type, game: view.id, ...fields }),
        signal,
      );
    return can(view, type) && control(view, command, player);
  });
}

/** @param {View} view */
async function leave(view) {
  await call("POST", `games/${view.id}/resign`);
  replaceWith("");
}

/** @type {(view: View, command: Send) => Promise<void>} */
async function giveUp(view, command) {
  const free = view.settings.mode === "solo" && !mySeat(view)?.rows.length;
  const consequence = free ? t("action.giveUpIsFree") : t("action.giveUpIsALoss");
  if (await confirmed(t("action.giveUpQuestion"), consequence, t("action.giveUp"))) await command();
}

/** @param {View} view */
const rematchLabel = ({ settings, rematch }) =>
  settings.mode !== "race"
    ? t("action.playAgain")
    : rematch
      ? t("action.joinRematch")
      : t("action.rematch");

/** @param {Send} command */
async function rematch(command) {
  const { game } = /** @type {GameMessage} */ (await command());
  // Asking for a rematch says that one is ready for it.
  if (can(game, "ready")) await command({ type: "ready", game: game.id });
  go(`g/${game.id}`);
}

/**
 * The names are those under which the server seats them.
 * @type {Record<AddBot["bot"], [name: string, style: string]>}
 */
const BOTS = {
  random: ["Random", t("bot.randomStyle")],
  frequency: ["Frequency", t("bot.frequencyStyle")],
  vowels: ["Vowels", t("bot.vowelsStyle")],
  entropy: ["Entropy", t("bot.entropyStyle")],
  expert: ["Expert", t("bot.expertStyle")],
};

/** @param {{game: string} | {match: string}} where */
export async function chooseBot(where) {
  const bots = /** @type {AddBot["bot"][]} */ ((await serverInfo()).house_bots);
  const items = bots.map((bot) => {
    const seat = () => {
      dialog.close();
      return send({ type: "add_bot", ...where, bot });
    };
    const label = [caption(...BOTS[bot]), icon("next")];
    return h("li", "", button(label, seat, "spread"));
  });
  const dialog = openDialog(t("action.addBot"), h("ul", "list", items));
}
