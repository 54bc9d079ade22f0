/** Telling the player things: aloud, in passing, and from a tab that is out of sight. */

import { byId, h } from "./dom.js";
import { urlOf } from "./navigation.js";
import { preferences } from "./preferences.js";

let title = document.title;
let toastTimer = 0;
/** @type {AudioContext | undefined} */
let audio;

/** @param {string} text for screen readers only */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", "", text));
  if (log.childElementCount > 8) log.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  byId("toast").replaceChildren(h("p", "", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2000 + 50 * text.length);
}

/** @param {HTMLElement} screen whose heading names the tab */
export function setTitle(screen) {
  const name = screen.querySelector("h1")?.textContent ?? "Wordrace";
  title = name === "Wordrace" ? name : `${name} · Wordrace`;
  if (!unattended() || !document.title.startsWith("●")) showTitle(title, "icon");
}

/**
 * Announce news. If the player is looking elsewhere, put it in the tab's title and icon, and chime.
 * @param {string} news
 */
export function notify(news) {
  announce(news);
  if (!unattended()) return;
  showTitle(`● ${news}`, "icon-news");
  if (preferences().sound === "on") chime();
}

export function watchAttention() {
  const calm = () => unattended() || showTitle(title, "icon");
  document.addEventListener("visibilitychange", calm);
  addEventListener("focus", calm);
}

/** A page may start its audio, or wake it after an interruption, only during a tap or a key. */
export function keepSoundReady() {
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wakeAudio, true);
}

/** Resolves once the audio runs, which may not be before the next tap. */
async function wakeAudio() {
  if (preferences().sound !== "on" || !("AudioContext" in window)) return;
  if (!audio || audio.state === "closed") audio = new AudioContext();
  // Safari refuses while a call has the speaker. The next tap or chime asks again.
  if (audio.state !== "running") await audio.resume().catch(() => {});
}

const unattended = () => document.hidden || !document.hasFocus();

/**
 * @param {string} text
 * @param {string} icon
 */
function showTitle(text, icon) {
  document.title = text;
  const link = document.querySelector("link[rel=icon]");
  const href = urlOf(`static/${icon}.svg`);
  if (link?.getAttribute("href") !== href) link?.setAttribute("href", href);
}

async function chime() {
  if (!navigator.userActivation?.hasBeenActive && !audio) return;
  navigator.vibrate?.(120);
  await wakeAudio();
  if (audio?.state !== "running" || !unattended()) return;
  for (const [step, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + 0.13 * step;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, 0.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}
