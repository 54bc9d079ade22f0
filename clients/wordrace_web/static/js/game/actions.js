/** The control for each of a view's `actions`. The server says which of them are open. */

import { h } from "../browser/dom.js";
import { go, replaceWith } from "../browser/navigation.js";
import { highContrast } from "../browser/preferences.js";
import { call, serverInfo } from "../server/rest.js";
import { send, sendUntilAnswered } from "../server/socket.js";
import { shareText } from "../text/marks.js";
import { capitalized } from "../text/wording.js";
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
    resign: (view) => button("Leave", () => leave(view), "button quiet"),
    start: (view, command) =>
      button("Start now", command, can(view, "ready") ? "button" : "button primary"),
    ready: (_, command) => button("I'm ready", command, "button primary"),
    join: (view) => link("Take a seat", `g/${view.id}`, "button primary"),
  },
  aboveSeats: {
    add_bot: (view) => button("Add a bot", () => chooseBot({ game: view.id }), "button small"),
  },
  besideRival: {
    kick: (_, command, player) =>
      iconButton("close", `Remove ${player?.name}`, () => command({ player: player?.id })),
  },
  topBar: {
    resign: (view, command) => iconButton("flag", "Give up", () => giveUp(view, command)),
  },
  nextSteps: {
    rematch: (view, command) =>
      button(
        [icon("again"), rematchLabel(view)],
        () => rematch(command),
        view.quick ? "button" : "button primary",
      ),
    share: (view) =>
      button([icon("share"), "Share"], () =>
        share(shareText(view.settings, mySeat(view)?.rows ?? [], highContrast())),
      ),
  },
  belowResult: {
    review: (view) => [
      link([icon("chart"), "Review"], `g/${view.id}#review`, ""),
      link([icon("play"), "Replay"], `g/${view.id}#replay`, ""),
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
  const consequence = `Your board closes, and it counts ${free ? "for nothing" : "as a loss"}.`;
  if (await confirmed("Give up?", consequence, "Give up")) await command();
}

/** @param {View} view */
const rematchLabel = ({ settings, rematch }) =>
  settings.mode !== "race" ? "Play again" : rematch ? "Join rematch" : "Rematch";

/** @param {Send} command */
async function rematch(command) {
  const { game } = /** @type {GameMessage} */ (await command());
  // Asking for a rematch says that one is ready for it.
  if (can(game, "ready")) await command({ type: "ready", game: game.id });
  go(`g/${game.id}`);
}

/** @type {Record<AddBot["bot"], string>} */
const BOT_STYLES = {
  random: "Gentle: any word that fits",
  frequency: "Steady: favours common letters",
  vowels: "Steady: hunts the vowels first",
  entropy: "Sharp: learns the most from each guess",
  expert: "Ruthless: searches for the best play",
};

/** @param {{game: string} | {match: string}} where */
export async function chooseBot(where) {
  const bots = /** @type {AddBot["bot"][]} */ ((await serverInfo()).house_bots);
  const items = bots.map((bot) => {
    const seat = () => {
      dialog.close();
      return send({ type: "add_bot", ...where, bot });
    };
    const label = [caption(capitalized(bot), BOT_STYLES[bot]), icon("next")];
    return h("li", "", button(label, seat, "spread"));
  });
  const dialog = openDialog("Add a bot", h("ul", "list", items));
}
