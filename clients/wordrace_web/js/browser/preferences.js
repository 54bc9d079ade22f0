/** How this device looks and sounds. */

import { onChangeElsewhere, onDevice } from "./storage.js";

const DEFAULTS = { theme: "auto", contrast: "auto", sound: "on", dailyDifficulty: "normal" };

/** @returns {typeof DEFAULTS} */
export function preferences() {
  return { ...DEFAULTS, .../** @type {object} */ (onDevice.read("preferences")) };
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  onDevice.write("preferences", { ...preferences(), ...changes });
  apply();
}

export function highContrast() {
  return document.documentElement.dataset.contrast === "high";
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Long enough to see the last row turn over. */
export const lastRowMs = () => (reducedMotion() ? 750 : 1500);

export function followPreferences() {
  onChangeElsewhere("preferences", apply);
}

/** look.js, which is in the page's other script, listens for this. */
function apply() {
  dispatchEvent(new CustomEvent("preferences", { detail: preferences() }));
}
