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

/** Call from a click: a page may only make sounds after one. */
export function allowSound() {
  if (preferences().sound === "on" && "AudioContext" in window) audio ??= new AudioContext();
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

function chime() {
  if (!navigator.userActivation?.hasBeenActive && !audio) return;
  allowSound();
  if (!audio) return;
  navigator.vibrate?.(120);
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
