/** What a player can do once their board has closed. */

import { h } from "../browser/dom.js";
import { go } from "../browser/navigation.js";
import { highContrast } from "../browser/preferences.js";
import { insist } from "../server/socket.js";
import { shareText } from "../text/marks.js";
import { share } from "../widgets/clipboard.js";
import { button, link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { isHost, mySeat } from "./view.js";

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export function nextSteps(view, signal) {
  const me = mySeat(view);
  const text = () => shareText(view.settings, me?.rows ?? [], highContrast());
  return h(
    "div",
    "actions",
    onward(view, signal),
    me && button([icon("share"), "Share"], () => share(text())),
  );
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
function onward(view, signal) {
  const { mode } = view.settings;
  if (view.challenge)
    return link(
      view.you ? "How everyone did" : "Try this challenge",
      `c/${view.challenge}`,
      "button primary",
    );
  if (mode === "daily") return link([icon("calendar"), "More days"], "#archive", "button primary");
  if (!view.you && !isHost(view)) {
    const watchable = view.rematch && mode === "race";
    return watchable
      ? link("Watch the rematch", `g/${view.rematch}#watch`, "button primary")
      : link("Play a game", "", "button primary");
  }
  const label = mode !== "race" ? "Play again" : view.rematch ? "Join rematch" : "Rematch";
  async function rematch() {
    const { game } = await insist({ type: "rematch", game: view.id }, signal);
    // Asking for a rematch says that one is ready for it.
    if (game.status === "lobby" && game.you) await insist({ type: "ready", game: game.id }, signal);
    go(`g/${game.id}`);
  }
  return button([icon("again"), label], rematch, "button primary");
}
