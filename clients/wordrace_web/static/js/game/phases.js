/** Follows one game, and shows the screen for its phase and for the viewer's part in it. */

import { enter, fill, h } from "../browser/dom.js";
import { showAgain, urlOf } from "../browser/navigation.js";
import { beckon, setTitle } from "../browser/notifications.js";
import { reducedMotion } from "../browser/preferences.js";
import { asRefusal } from "../server/refusal.js";
import { get, serverInfo } from "../server/rest.js";
import { noteServerTime } from "../server/server-time.js";
import { insist, mention, on } from "../server/socket.js";
import { cancelledNotice, doorScreen, removedNotice } from "./join.js";
import { lobbyScreen } from "./lobby.js";
import { playScreen } from "./play.js";
import { resultScreen } from "./result.js";
import { stageScreen } from "./spectate.js";
import { isHost } from "./view.js";

// Long enough to see the last row turn over.
const LAST_ROW_MS = 1500;

/** @param {Visit} visit */
export async function gameScreen({ id, part, signal }) {
  let [view, info] = await Promise.all([
    /** @type {Promise<View>} */ (get(`games/${id}`)),
    serverInfo(),
  ]);
  noteServerTime(view.now);
  const layout = view.status === "finished" ? [] : await keyboardLayout(view);
  const node = h("div");
  if (signal.aborted) return node;

  let phase = "";
  let belonged = false;
  let stay = new AbortController();
  /** @type {Live | undefined} */
  let screen;

  function phaseNow() {
    const belongs = view.you !== null || isHost(view);
    belonged ||= belongs;
    if (view.status === "finished" || view.status === "cancelled") return view.status;
    if (!belongs && belonged) return "removed";
    if (!belongs && part !== "watch")
      return `door to ${view.status === "lobby" ? "lobby" : "race"}`;
    return view.status === "lobby" ? "lobby" : view.you ? "play" : "stage";
  }

  /** @returns {Live} */
  function build() {
    if (phase === "lobby") return lobbyScreen(view, info, stay.signal);
    if (phase === "play") return playScreen(view, layout, stay.signal);
    if (phase === "stage") return stageScreen(view, stay.signal);
    if (phase === "finished") return resultScreen(view, info, stay.signal);
    if (phase === "cancelled") return { node: cancelledNotice(), update() {} };
    if (phase !== "removed") return doorScreen(view, info, stay.signal);
    // Otherwise a refresh would take the seat again.
    history.replaceState(null, "", urlOf(`g/${view.id}#watch`));
    return { node: removedNotice(view), update() {} };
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
    setTitle(node.querySelector("h1")?.textContent ?? "Wordrace");
    enter(node);
  }

  function draw() {
    const before = phase;
    phase = phaseNow();
    const ending = phase === "finished" && (before === "play" || before === "stage");
    if (phase === before || ending) screen?.update(view);
    else mount();
    if (ending) setTimeout(mount, reducedMotion() ? LAST_ROW_MS / 2 : LAST_ROW_MS);
    if (before === "lobby" && (phase === "play" || phase === "stage"))
      beckon("The race is starting");
  }

  signal.addEventListener("abort", () => stay.abort());
  follow(view.id, signal, (next) => {
    view = next;
    draw();
  });
  draw();
  return node;
}

/**
 * Subscribe, and again after a reconnect or a sleep, which also sets the clock right.
 * @param {string} game
 * @param {AbortSignal} signal
 * @param {(view: View) => void} listener
 */
function follow(game, signal, listener) {
  let asking = false;
  async function watch() {
    if (asking) return;
    asking = true;
    try {
      await insist({ type: "watch", game }, signal);
      asking = false;
    } catch (error) {
      if (asRefusal(error).code === "not_found") showAgain();
    }
  }
  on("game", (message) => message.game.id === game && listener(message.game), { signal });
  on("welcome", watch, { signal });
  on("woke", watch, { signal });
  signal.addEventListener("abort", () => mention({ type: "unwatch", game }));
  watch();
}

/** @param {View} view */
async function keyboardLayout({ settings, dictionary_hash: hash }) {
  const query = new URLSearchParams({ length: String(settings.length), hash });
  /** @type {Alphabet} */
  const { keyboard } = await get(
    `dictionaries/${encodeURIComponent(settings.dictionary)}/alphabet?${query}`,
  );
  return keyboard;
}
