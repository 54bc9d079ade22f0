/**
 * Who plays on this device. Every tab follows a change. The player is kept in storage and, because
 * Safari deletes that after a week without a visit, in a cookie that only the server can read.
 */

import { isProjector } from "../browser/navigation.js";
import { inTab, onChangeElsewhere, onDevice } from "../browser/storage.js";
import { asRefusal } from "./refusal.js";
import { request } from "./request.js";

const RENEW_MS = 3600_000;

const stored = () =>
  isProjector ? null : /** @type {Credentials | null} */ (onDevice.read("player"));

let player = stored();
let renewAt = 0;
/** @type {Promise<unknown>} */
let lastCookieCall = Promise.resolve();
const changes = new EventTarget();

export const currentPlayer = () => player;

/** Whether this tab has lost its player unasked, and has nobody since. */
export const wasSignedOut = () => !player && !isProjector && Boolean(inTab.read("signed-out"));

/** Go on as a newcomer. */
export const dismissSignOut = () => inTab.write("signed-out", null);

/** @param {Credentials} credentials */
export function remember(credentials) {
  onDevice.write("player", credentials);
  if (credentials.token !== player?.token || Date.now() > renewAt) {
    renewAt = Date.now() + RENEW_MS;
    cookie("PUT", credentials.token).catch((error) => {
      if (asRefusal(error).temporary) renewAt = 0;
    });
  }
  adopt(credentials);
}

/**
 * If nobody is playing, bring back the player whom the host's proxy has signed in, or the cookie's.
 * It is refused while the server cannot say, so that nobody is asked for a name whose new player
 * would replace the old one.
 */
export async function recall() {
  if (player || isProjector) return;
  try {
    const found = /** @type {Credentials | null} */ (await cookie("POST")) ?? takeUnclaimed();
    if (found && !player) remember(found);
  } catch (error) {
    const refusal = asRefusal(error);
    if (player) return;
    if (refusal.temporary || refusal.reason === "barred") throw refusal;
    if (refusal.code === "unauthorized") clear(true);
  }
}

/** @param {{code: string, reason?: string | null}} refusal */
export const endsToken = ({ code, reason }) => code === "unauthorized" || reason === "unclaimed";

/**
 * Forget a token that the server has refused, unless it has been replaced meanwhile.
 * @param {string | undefined} token
 * @param {string | null} [reason] that of the refusal
 */
export function revoke(token, reason) {
  if (!token || token !== player?.token) return;
  if (reason === "unclaimed") onDevice.write("unclaimed", player);
  clear(true);
}

/** A player from before the host's sign-in, who is kept here until somebody says "That is me". */
export const unclaimed = () => /** @type {Credentials | null} */ (onDevice.read("unclaimed"));

export function takeUnclaimed() {
  const older = unclaimed();
  onDevice.write("unclaimed", null);
  return older;
}

/** Forget the player at their own wish. */
export const forget = () => clear(false);

/** @param {() => void} listener called when somebody else, or nobody, is playing */
export function onNewPlayer(listener) {
  changes.addEventListener("change", listener);
}

/** @param {boolean} unasked */
function clear(unasked) {
  onDevice.write("player", null);
  cookie("DELETE").catch(asRefusal);
  adopt(null, unasked);
}

/** @param {Credentials | null} credentials */
function adopt(credentials, unasked = false) {
  const changed = credentials?.token !== player?.token;
  player = credentials;
  inTab.write("signed-out", unasked || null);
  if (changed) changes.dispatchEvent(new Event("change"));
}

/**
 * One call at a time, so that a slow reply cannot undo a later one.
 * @param {string} method
 * @param {string} [token]
 */
function cookie(method, token) {
  const send = () => request(method, "browser/cookie", { token, keepalive: true });
  lastCookieCall = lastCookieCall.then(send, send);
  return lastCookieCall;
}

onChangeElsewhere("player", () => {
  const now = stored();
  if (now || player) adopt(now, !now);
});
