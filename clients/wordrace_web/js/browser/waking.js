/** The moments at which whatever the page shows may have grown old. */

const BEAT_MS = 2000;
// Timers stand still while a device sleeps, and its clock does not.
const SLEPT_MS = 30_000;

const events = new EventTarget();

/**
 * Call `listener` when the page comes back into sight, the device wakes or finds its network, or a
 * new daily comes out. It is never called while the page is hidden.
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onWake(listener, signal) {
  events.addEventListener("wake", () => listener(), { signal });
}

export function wake() {
  if (!document.hidden) events.dispatchEvent(new Event("wake"));
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
// A laptop whose lid was closed on this page may get none of those events.
let lastBeat = Date.now();
setInterval(() => {
  const slept = Date.now() - lastBeat > SLEPT_MS;
  lastBeat = Date.now();
  if (slept) wake();
}, BEAT_MS);
