/** Clearing one daily puzzle or a whole history, after saying what that will cost. */

import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { call, get, serverInfo } from "../server/rest.js";
import { confirmed } from "../widgets/dialog.js";

export async function resetHistory() {
  const { days, today, stats } = await record();
  const now = days.find((day) => day.number === today);
  const consequences = [
    "Your statistics, past games and daily results are cleared for good, in your leagues too. Your rating stays.",
    streakNews(stats, 0, 0),
    now
      ? `Today's daily is ${now.status === "playing" ? "given up" : "cleared"}, and you can play it again only as practice. A new streak can begin tomorrow.`
      : "Today's daily still counts, unless you have reset it before.",
  ];
  if (!(await confirmed("Reset your history?", consequences, "Reset"))) return;
  await call("POST", "me/reset", { all: true });
  toast("Your history is cleared");
}

/** @param {number | null} number */
export async function resetPuzzle(number) {
  const { days, today, stats } = await record();
  const others = days.filter((day) => day.number !== number);
  const [current, best] = streaks(others, today);
  // Once today's puzzle is lost or reset, a run up to yesterday is no longer current.
  const ended = number === today || stats.current_streak === 0;
  const consequences = [
    "Your result is cleared, from the leaderboard and your leagues too. You can play it again, but only as practice.",
    streakNews(stats, ended ? 0 : current, best),
    number === today
      ? "This is today's daily, so a new streak can begin only tomorrow."
      : "Today's daily is not affected.",
  ];
  if (!(await confirmed(`Reset daily #${number}?`, consequences, "Reset"))) return;
  await call("POST", "me/reset", { number });
  toast(`Daily #${number} is reset`);
  replaceWith("#archive");
}

async function record() {
  const [days, stats, info] = await Promise.all([
    /** @type {Promise<Day[]>} */ (get("me/days")),
    /** @type {Promise<Stats>} */ (get("me/stats")),
    serverInfo(),
  ]);
  return { days, stats, today: info.today.number };
}

/**
 * As `wordrace.rules.streaks`.
 * @param {Day[]} days newest first
 * @param {number} today
 * @returns {[current: number, best: number]}
 */
export function streaks(days, today) {
  /** @type {Map<number, number>} */
  const runs = new Map();
  for (const { number, status, on_time, practice } of days.toReversed()) {
    if (status === "solved" && on_time && !practice)
      runs.set(number, (runs.get(number - 1) ?? 0) + 1);
  }
  return [runs.get(today) ?? runs.get(today - 1) ?? 0, Math.max(0, ...runs.values())];
}

/** @type {(before: Stats, current: number, best: number) => string} */
function streakNews({ current_streak, best_streak }, current, best) {
  const now =
    current === current_streak
      ? `Your streak stays at ${current}.`
      : `Your streak falls from ${current_streak} to ${current}.`;
  return best === best_streak ? now : `${now} Your best falls from ${best_streak} to ${best}.`;
}
