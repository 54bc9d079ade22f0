/** Things that count down, all by the server's time. */

import { h, redraw, setText } from "../browser/dom.js";
import { announce } from "../browser/notifications.js";
import { secondsUntil, tick } from "../server/server-time.js";
import { t } from "../text/catalogue.js";
import { clockFace } from "../text/wording.js";

const WARNINGS = [60, 30, 10];

/**
 * A race's clock, and the big numbers before its start.
 * @param {() => View} latest
 * @param {AbortSignal} signal
 */
export function raceClock(latest, signal) {
  const clock = h("span", { class: "clock", role: "timer", "aria-label": t("timer.timeLeft") });
  const countdown = h("div", { class: "countdown", role: "timer" });
  let before = 0;
  tick(signal, () => {
    const { status, starts_at, ends_at, settings } = latest();
    clock.hidden = ends_at === null;
    if (ends_at === null || status === "finished") return;
    const wait = status === "countdown" ? secondsUntil(starts_at ?? 0) : 0;
    const left = Math.min(secondsUntil(ends_at), settings.clock ?? 0);
    redraw(countdown, wait, () => wait > 0 && h("b", "", String(wait)));
    setText(clock, clockFace(left));
    clock.classList.toggle("urgent", left <= 30);
    if (left < before && WARNINGS.includes(left)) announce(t("timer.secondsLeft", { count: left }));
    before = left;
  });
  return { clock, countdown };
}

/**
 * @param {() => Today} today
 * @param {AbortSignal} signal
 */
export function nextPuzzle(today, signal) {
  const node = h("span", "figures");
  tick(signal, () => {
    const left = secondsUntil(today().next_at);
    setText(
      node,
      left ? t("timer.nextPuzzleIn", { time: clockFace(left) }) : t("timer.newPuzzleOut"),
    );
  });
  return node;
}
