/** Following a record on the server, through reconnects and sleeps. */

import { showAgain } from "../browser/navigation.js";
import { asRefusal } from "./refusal.js";
import { on, sendAndForget, sendUntilAnswered } from "./socket.js";

const followedAt = new Set();
/** The id of each record that this page has followed. */
export const followedIds = new Set();

/** Whether this page has had a record at its address, so that the code cannot be mistyped. */
export const wasFollowed = () => followedAt.has(location.pathname);

/**
 * @template {Message["type"]} Kind
 * @param {Kind} kind the type of the record's pushes, and its field in them and in `watch`
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(view: Pushed<Kind>) => void} listener called with every view, replies included
 */
export function follow(kind, id, signal, listener) {
  const record = /** @type {any} */ ({ [kind]: id });
  followedAt.add(location.pathname);
  followedIds.add(id);
  let asking = false;
  async function watch() {
    if (asking) return;
    asking = true;
    try {
      await sendUntilAnswered({ type: "watch", ...record }, signal);
      asking = false;
    } catch (error) {
      if (asRefusal(error).code === "not_found") showAgain();
    }
  }
  /** @param {Record<string, any>} message */
  const receive = (message) => message[kind].id === id && listener(message[kind]);
  on(kind, receive, { signal });
  on("welcome", watch, { signal });
  // The reply also sets the clock right.
  on("woke", watch, { signal });
  signal.addEventListener("abort", () => sendAndForget({ type: "unwatch", ...record }));
  watch();
}
