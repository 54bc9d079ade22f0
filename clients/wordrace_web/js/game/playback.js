/** The button, slider, clock and speeds that move a replay through time. */

import { h, redraw, setText } from "../browser/dom.js";
import { tick } from "../server/server-time.js";
import { t } from "../text/catalogue.js";
import { clockFace } from "../text/wording.js";
import { iconButton } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";

// A game with no clock may have lain untouched for days.
const LONGEST_WAIT_MS = 60_000;
const THUMB_PX = 16;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

const face = (/** @type {number} */ ms) => clockFace(Math.max(0, ms) / 1000);

/**
 * @param {number[]} moves when each guess was made, in order
 * @param {(until: number, over: boolean) => void} draw shows the guesses up to that time
 * @param {AbortSignal} signal
 */
export function playback(moves, draw, signal) {
  const stops = stopsOf(moves);
  const { place: end, ms: endMs } = stops.at(-1) ?? stops[0];
  const slider = h("input", {
    type: "range",
    min: 0,
    max: end,
    step: "any",
    "aria-label": t("replay.timeSlider"),
  });
  const track = h("div", "track", slider);
  const clock = h("span", "clock");
  const toggle = iconButton("play", t("replay.startPlayback"), playOrPause);
  let at = 0;
  let playing = true;
  let held = false;
  let speed = 4;
  let drawnAt = performance.now();
  let shown = -1;

  function playOrPause() {
    playing = !playing;
    seek(at < end ? at : 0);
  }

  /** @param {number} place */
  function seek(place) {
    at = Math.max(0, Math.min(place, end));
    if (at === end && !held) playing = false;
    const reached = stops.findLastIndex((stop) => stop.place <= at);
    const [last = stops[0], next] = stops.slice(reached);
    const share = next ? (at - last.place) / (next.place - last.place) : 0;
    const time = face(last.ms + share * ((next?.ms ?? 0) - last.ms));
    const count = moves.filter((ms) => ms <= last.ms).length;
    slider.value = String(at);
    slider.setAttribute(
      "aria-valuetext",
      t("replay.spokenPosition", { time, end: face(endMs), count }),
    );
    // As wide as it will get, so that the slider does not shrink under the finger.
    setText(clock, time.padStart(face(endMs).length, "\u2007"));
    toggle.title = playing ? t("replay.pausePlayback") : t("replay.startPlayback");
    toggle.setAttribute("aria-label", toggle.title);
    redraw(toggle, playing, () => icon(playing ? "pause" : "play"));
    if (reached !== shown) draw(last.ms, at === end);
    shown = reached;
  }

  /** @param {PointerEvent} event */
  function drag({ clientX }) {
    const { left, width } = track.getBoundingClientRect();
    if (held) seek((end * (clientX - left - THUMB_PX / 2)) / (width - THUMB_PX));
  }

  // An iPhone's own slider moves only by its thumb, which is hard to catch while it runs.
  track.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    event.preventDefault();
    track.setPointerCapture(event.pointerId);
    slider.focus();
    held = true;
    drag(event);
  });
  track.addEventListener("pointermove", drag);
  for (const name of ["pointerup", "pointercancel"]) {
    track.addEventListener(name, () => {
      held = false;
      seek(at);
    });
  }
  slider.addEventListener("input", () => seek(Math.round(slider.valueAsNumber)));
  slider.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.altKey || event.metaKey || !(step || event.key === " ")) return;
    event.preventDefault();
    if (!step) return playOrPause();
    playing = false;
    seek(stops[Math.max(0, shown + step)]?.place ?? end);
  });
  tick(signal, () => {
    const passed = performance.now() - drawnAt;
    drawnAt += passed;
    if (playing && !held) seek(at + speed * passed);
  });

  return [
    h("div", "spread", toggle, track, clock),
    choice(t("replay.speed"), "speed", { 1: "1×", 4: "4×", 16: "16×" }, "4", (value) => {
      speed = Number(value);
    }),
  ];
}

/** @typedef {{ms: number, place: number}} Stop a time in the game, and its place on the slider */

/**
 * The moment before the start, and each moment at which somebody guessed.
 * @param {number[]} moves
 */
function stopsOf(moves) {
  let last = { ms: -1, place: 0 };
  /** @type {[Stop, ...Stop[]]} */
  const stops = [last];
  for (const ms of new Set(moves)) {
    last = { ms, place: last.place + Math.min(ms - last.ms, LONGEST_WAIT_MS) };
    stops.push(last);
  }
  return stops;
}
