/** Clearing one daily puzzle or a whole history, after saying what that will cost. */

import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { call, get, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { confirmed } from "../widgets/dialog.js";
import { pathIn } from "./word-language.js";
import { withQuery, wordsAsked, wordsNamed } from "./words-asked.js";

export async function resetHistory() {
  const { dictionary } = await wordsAsked();
  const { days, today, stats, words } = await record(dictionary);
  const now = days.find((day) => day.number === today);
  const consequences = [
    `${t("reset.historyCleared")} ${t("reset.everyLanguage")}`,
    t("reset.aboutThisDaily", { language: dictionaryLabel(words) }),
    streakNews(stats, 0, 0),
    now
      ? t(now.status === "playing" ? "reset.todayGivenUp" : "reset.todayCleared")
      : t("reset.todayStillCounts"),
  ];
  if (!(await confirmed(t("reset.historyQuestion"), consequences, t("reset.confirm")))) return;
  await call("POST", "me/reset", { all: true });
  toast(t("reset.historyDone"));
}

/** @param {Settings} settings of the daily's game */
export async function resetPuzzle({ number, series }) {
  const dictionary = series ?? undefined;
  const { days, today, stats, words } = await record(dictionary);
  const others = days.filter((day) => day.number !== number);
  const [current, best] = streaks(others, today);
  // Once today's puzzle is lost or reset, a run up to yesterday is no longer current.
  const ended = number === today || stats.current_streak === 0;
  const consequences = [
    wordsNamed(words),
    t("reset.resultCleared"),
    streakNews(stats, ended ? 0 : current, best),
    number === today ? t("reset.isToday") : t("reset.todayUnaffected"),
  ];
  if (
    !(await confirmed(
      t("reset.dailyQuestion", { number: String(number) }),
      consequences,
      t("reset.confirm"),
    ))
  )
    return;
  await call("POST", withQuery("me/reset", { dictionary }), { number });
  toast(t("reset.dailyDone", { number: String(number) }));
  replaceWith(pathIn(dictionary, "#archive"));
}

/** @param {string | undefined} dictionary */
async function record(dictionary) {
  const [days, stats, info] = await Promise.all([
    /** @type {Promise<Day[]>} */ (get(withQuery("me/days", { dictionary }))),
    /** @type {Promise<Stats>} */ (get(withQuery("me/stats", { dictionary }))),
    serverInfo(),
  ]);
  return { days, stats, today: info.today.number, words: dictionary ?? info.daily_dictionary };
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
      ? t("reset.streakStays", { days: current })
      : t("reset.streakFalls", { before: current_streak, after: current });
  if (best === best_streak) return now;
  return `${now} ${t("reset.bestStreakFalls", { before: best_streak, after: best })}`;
}
