/** Who plays on this device. Every tab follows a change. */

import { isProjector } from "../browser/navigation.js";
import { onChangeElsewhere, onDevice } from "../browser/storage.js";

const stored = () =>
  isProjector ? null : /** @type {Credentials | null} */ (onDevice.read("player"));

let player = stored();
let signedOut = false;
const changes = new EventTarget();

export const currentPlayer = () => player;

/** Whether the server has turned this device's token down since the page loaded. */
export const wasSignedOut = () => signedOut;

/** @param {Credentials | null} credentials */
export function remember(credentials) {
  onDevice.write("player", credentials);
  adopt(credentials);
}

/**
 * Forget a token that the server has refused, unless it has been replaced meanwhile.
 * @param {string | undefined} token
 */
export function revoke(token) {
  if (!token || token !== player?.token) return;
  signedOut = true;
  remember(null);
}

/** Forget the player at their own wish. */
export function forget() {
  signedOut = false;
  remember(null);
}

/** @param {() => void} listener called when somebody else, or nobody, is playing */
export function onNewPlayer(listener) {
  changes.addEventListener("change", listener);
}

/** @param {Credentials | null} credentials */
function adopt(credentials) {
  const changed = credentials?.token !== player?.token;
  player = credentials;
  if (changed) changes.dispatchEvent(new Event("change"));
}

onChangeElsewhere("player", () => adopt(stored()));
