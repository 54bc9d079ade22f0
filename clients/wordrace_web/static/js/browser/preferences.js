/** How this device looks and sounds. */

import { onChangeElsewhere, onDevice } from "./storage.js";

const DEFAULTS = { theme: "auto", contrast: "auto", sound: "on", dailyDifficulty: "normal" };
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
const contrastDevice = matchMedia("(prefers-contrast: more)");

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
  const { contrast } = preferences();
  return contrast === "auto" ? contrastDevice.matches : contrast === "high";
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function followPreferences() {
  darkDevice.addEventListener("change", apply);
  contrastDevice.addEventListener("change", apply);
  onChangeElsewhere("preferences", apply);
  apply();
}

function apply() {
  const { theme } = preferences();
  const root = document.documentElement;
  root.dataset.theme = theme === "auto" ? (darkDevice.matches ? "dark" : "light") : theme;
  root.dataset.contrast = highContrast() ? "high" : "normal";
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
}
