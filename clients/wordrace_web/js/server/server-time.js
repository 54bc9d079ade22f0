/** The server's time. The device's clock may be wrong, so it is never read. */

import { wake } from "../browser/waking.js";

/** @type {number | null} */
let offset = null;
let trusted = false;
let midnight = 0;

/**
 * Every reading arrives late, so the one that puts the server furthest ahead is the best. That
 * also catches up after a sleep, during which `performance.now()` may stand still.
 * @param {number} now
 */
export function noteServerTime(now) {
  const reading = now - performance.now();
  offset = trusted && offset !== null ? Math.max(offset, reading) : reading;
  trusted = true;
}

/** After a reconnect the server may be another one, so the next reading stands alone. */
export function distrustClock() {
  trusted = false;
}

/** @param {number} moment the server's Unix milliseconds */
export function secondsUntil(moment) {
  return Math.max(0, Math.ceil((moment - performance.now() - (offset ?? 0)) / 1000));
}

/** @param {Today} today at whose end the page wakes, though not in the same instant as all others */
export function wakeAfter({ next_at }) {
  clearTimeout(midnight);
  midnight = setTimeout(wake, 1000 * (secondsUntil(next_at) + 3 * Math.random()));
}

/**
 * Call `draw` now and several times a second.
 * @param {AbortSignal} signal
 * @param {() => void} draw
 */
export function tick(signal, draw) {
  draw();
  if (signal.aborted) return;
  const timer = setInterval(draw, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
