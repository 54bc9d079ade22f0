/** Today's daily on the home screen, with the streak and the choice of its difficulty. */

import { h, redraw } from "../browser/dom.js";
import { prefer, preferences } from "../browser/preferences.js";
import { onChangeElsewhere } from "../browser/storage.js";
import { DIFFICULTIES } from "../game/settings.js";
import { playDaily } from "../player/daily.js";
import { chosenDictionary } from "../player/word-language.js";
import { withQuery } from "../player/words-asked.js";
import { get, serverInfo } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";
import { nextPuzzle } from "../widgets/timers.js";

/**
 * The choice holds for every daily that is begun on this device.
 * @param {AbortSignal} signal
 */
export function dailyDifficulty(signal) {
  const node = h("div", "difficulty");
  function draw() {
    const chosen = preferences().dailyDifficulty;
    const choose = (/** @type {string} */ dailyDifficulty) => prefer({ dailyDifficulty });
    node.replaceChildren(
      choice(t("archive.difficulty"), "difficulty", DIFFICULTIES, chosen, choose),
    );
  }
  draw();
  onChangeElsewhere("preferences", draw, signal);
  return node;
}

/**
 * @param {Today} today
 * @param {import("../widgets/current.js").Keeper} current
 * @param {AbortSignal} signal
 */
export function dailyCard(today, current, signal) {
  const countdown = nextPuzzle(() => today, signal);
  const difficulty = dailyDifficulty(signal);
  const start = button(null, () => playDaily(undefined, chosenDictionary()), "mode daily");
  /** @type {Day[]} */
  let days = [];
  let streak = 0;

  function draw() {
    const status = days.find(({ number }) => number === today.number)?.status;
    difficulty.hidden = Boolean(status);
    const hint = status === "playing" ? t("dailyLink.carryOn") : t("home.dailyHint");
    redraw(start, [today.number, status, streak], () => [
      icon("calendar"),
      h("strong", "", t("home.daily", { number: String(today.number) })),
      h("small", "", status && status !== "playing" ? countdown : hint),
      streak > 0 &&
        h(
          "span",
          "daily-streak",
          t("stats.streak"),
          " ",
          h("b", "", streak.toLocaleString(language)),
        ),
    ]);
  }

  const ask = (/** @type {string} */ route) =>
    get(withQuery(route, { dictionary: chosenDictionary() }));
  const parts = [
    current.keep(
      () => /** @type {Promise<Day[]>} */ (ask("me/days")),
      (answer) => {
        days = answer;
        draw();
      },
    ),
    current.keep(
      () => /** @type {Promise<Stats>} */ (ask("me/stats")),
      (stats) => {
        streak = stats.current_streak;
        draw();
      },
    ),
  ];
  current.keep(serverInfo, (info) => {
    today = info.today;
    draw();
  });

  return {
    node: h("div", "today", start, difficulty),
    /** For the dictionary that is chosen now. */
    read() {
      [days, streak] = [[], 0];
      draw();
      return Promise.all(parts.map((read) => read()));
    },
  };
}
