/** Follows one game, and shows the screen for its phase and for the viewer's part in it. */

import { fill, focusScreen, h } from "../browser/dom.js";
import { go, replaceWith, urlOf } from "../browser/navigation.js";
import { notify, setTitle } from "../browser/notifications.js";
import { lastRowMs } from "../browser/preferences.js";
import { alphabetOf, learnSpelling } from "../server/alphabets.js";
import { get, serverInfo } from "../server/rest.js";
import { noteServerTime } from "../server/server-time.js";
import { follow } from "../server/subscriptions.js";
import { t } from "../text/catalogue.js";
import { cancelledNotice, joinScreen } from "./join.js";
import { lobbyScreen } from "./lobby.js";
import { playScreen } from "./play.js";
import { resultScreen } from "./result.js";
import { spectateScreen } from "./spectate.js";
import { spoilerWarning } from "./spoiler.js";
import { isHost, isOver, isRematched } from "./view.js";

// Long enough to read a result, for somebody who is then taken on to the rematch.
const RESULT_MS = 4000;

/** @param {Visit} visit */
export async function gameScreen({ id, part, signal }) {
  let [view, info] = await Promise.all([
    /** @type {Promise<View>} */ (get(`games/${id}`)),
    serverInfo(),
  ]);
  if (part !== "result" && view.status === "finished" && isRematched(view)) {
    const { current } = /** @type {Destination} */ (await get(`codes/${view.id}`));
    view = await get(`games/${current}`);
    if (!signal.aborted) history.replaceState(null, "", urlOf(`g/${current}${location.hash}`));
  }
  const warning = spoilerWarning(view);
  if (warning) return warning;
  noteServerTime(view.now);
  if (view.match && !signal.aborted) replaceWith(`m/${view.match}${part && `#${part}`}`);
  const alphabet = view.status === "finished" || view.match ? null : await alphabetOf(view);
  await learnSpelling(view);
  const node = h("div");
  if (signal.aborted) return node;

  let phase = "";
  let belonged = false;
  // Whoever opens a result whose rematch exists already has come to read it.
  let staying = view.status === "finished" && isRematched(view);
  let stay = new AbortController();
  /** @type {Live | undefined} */
  let screen;

  function phaseNow() {
    const belongs = view.you !== null || isHost(view);
    belonged ||= belongs;
    if (isOver(view)) return view.status;
    if (!belongs && belonged) return "removed";
    if (!belongs && part !== "watch") return view.status === "lobby" ? "join" : "too late";
    return view.status === "lobby" ? "lobby" : view.you ? "play" : "spectate";
  }

  /** @returns {Live} */
  function build() {
    if (phase === "lobby") return lobbyScreen(view, info, stay.signal);
    if (phase === "play" && alphabet) return playScreen(view, alphabet, stay.signal);
    if (phase === "spectate") return spectateScreen(view, stay.signal);
    if (phase === "cancelled") return { node: cancelledNotice(view), update() {} };
    if (phase === "finished") {
      // Otherwise a refresh would go on to the rematch.
      if (view.settings.mode === "race") history.replaceState(null, "", "#result");
      return resultScreen(view, info, stay.signal);
    }
    // Otherwise a refresh would take the seat again.
    if (phase === "removed") history.replaceState(null, "", "#watch");
    return joinScreen(info, phase === "removed", stay.signal);
  }

  function mount() {
    if (signal.aborted) return;
    stay.abort();
    stay = new AbortController();
    screen = build();
    screen.update(view);
    fill(node, screen.node);
    if (!node.isConnected) return;
    document.querySelector("dialog")?.close();
    setTitle(node);
    focusScreen(node);
  }

  function draw() {
    const before = phase;
    phase = phaseNow();
    const ending = phase === "finished" && (before === "play" || before === "spectate");
    if (phase === before || ending) screen?.update(view);
    else mount();
    if (ending) setTimeout(mount, lastRowMs());
    if (before === "lobby" && (phase === "play" || phase === "spectate"))
      notify(t("lobby.raceStarting"));
    if (phase === "finished" && isRematched(view) && !view.you && !staying) {
      staying = true;
      setTimeout(() => signal.aborted || go(`g/${view.rematch}#watch`), lastRowMs() + RESULT_MS);
    }
  }

  signal.addEventListener("abort", () => stay.abort());
  follow("game", view.id, signal, (next) => {
    view = next;
    draw();
  });
  draw();
  return node;
}
