/** Past daily puzzles, by date or by number. */

import { fill, h, styled } from "../browser/dom.js";
import { playDaily } from "../player/daily.js";
import { titleIn, withQuery, wordsAsked } from "../player/words-asked.js";
import { Refusal } from "../server/refusal.js";
import { get, serverInfo } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { dotted, puzzleDate } from "../text/wording.js";
import { share } from "../widgets/clipboard.js";
import { button, iconButton } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { field, form } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";
import { publicRoot } from "../widgets/invitation.js";
import { page } from "../widgets/layout.js";
import { nextPuzzle } from "../widgets/timers.js";
import { dailyDifficulty } from "./daily-card.js";

const DAY_MS = 86_400_000;
/** @type {Record<string, [mark: string, label: string]>} */
const RESULTS = {
  solved: ["G", "archive.daySolved"],
  playing: ["Y", "archive.dayBegun"],
  unplayed: ["", "archive.dayNotPlayed"],
};
const A_MONDAY = Date.UTC(2024, 0, 1);

/** @type {(date: Date | number, parts: Intl.DateTimeFormatOptions) => string} */
const written = (date, parts) =>
  new Intl.DateTimeFormat(language, { ...parts, timeZone: "UTC" }).format(date);
const WEEKDAYS = Array.from({ length: 7 }, (_, day) =>
  written(A_MONDAY + day * DAY_MS, { weekday: "narrow" }),
);

const monthOf = (/** @type {Date} */ date) => 12 * date.getUTCFullYear() + date.getUTCMonth();

// Somebody who is working through a past month comes back to it after each puzzle.
let monthsFromNow = 0;

/** @param {Visit} visit */
export async function archiveScreen({ signal }) {
  const { dictionary, news } = await wordsAsked();
  const load = () =>
    Promise.all([
      serverInfo(),
      /** @type {Promise<Day[]>} */ (get(withQuery("me/days", { dictionary }))),
    ]);
  let [info, days] = await load();
  let { today } = info;
  const words = dictionary ?? info.daily_dictionary;
  const address = publicRoot(info) + withQuery("daily", { dictionary: words });
  // Dates are the server's calendar days, held as UTC so that the device's zone cannot shift them.
  const numberOf = (/** @type {number} */ at) =>
    today.number + (at - Date.parse(today.date)) / DAY_MS;
  const month = new Date(today.date);
  month.setUTCDate(1);
  month.setUTCMonth(month.getUTCMonth() + monthsFromNow);

  const title = h("h2", { "aria-live": "polite" });
  const grid = h("div", "calendar");
  const earlier = iconButton("back", t("archive.earlierMonth"), () => turn(-1));
  const later = iconButton("next", t("archive.laterMonth"), () => turn(1));

  /** @param {Date} date */
  function cell(date) {
    const number = numberOf(date.getTime());
    const { status, practice } = days.find((day) => day.number === number) ?? {};
    const note = practice && t("game.practice");
    const [mark, label] = RESULTS[status ?? "unplayed"] ?? ["B", "archive.dayNotSolved"];
    const day = date.getUTCDate();
    const node = button(day.toLocaleString(language), () => playDaily(number, dictionary), "day");
    node.disabled = number < 0 || number > today.number;
    node.dataset.mark = mark;
    node.classList.toggle("practice", Boolean(practice));
    node.title = dotted(t("archive.puzzle", { number: String(number) }), note);
    node.setAttribute("aria-label", dotted(t(label, { day, number: String(number) }), note));
    if (number === today.number) node.setAttribute("aria-current", "date");
    return styled(node, { weekday: date.getUTCDay() || 7 });
  }

  /** @param {number} months */
  function turn(months) {
    monthsFromNow += months;
    month.setUTCMonth(month.getUTCMonth() + months);
    const dates = Array.from(
      { length: 31 },
      (_, day) => new Date(month.getTime() + day * DAY_MS),
    ).filter((date) => date.getUTCMonth() === month.getUTCMonth());
    title.textContent = written(month, { month: "long", year: "numeric" });
    earlier.disabled = numberOf(month.getTime()) <= 0;
    later.disabled = numberOf(month.getTime()) + dates.length > today.number;
    fill(
      grid,
      WEEKDAYS.map((initial) => h("small", { "aria-hidden": "true" }, initial)),
      dates.map(cell),
    );
  }
  turn(0);

  /** @param {Record<string, string>} values */
  function jump({ date = "" }) {
    const day = new Date(date);
    const number = numberOf(day.getTime());
    if (number < 0)
      throw new Refusal({
        code: "bad_request",
        detail: t("archive.beforeFirst", { date: puzzleDate(0) }),
      });
    if (!(number <= today.number))
      throw new Refusal({ code: "bad_request", detail: t("archive.notOutYet") });
    turn(monthOf(day) - monthOf(month));
    const found = grid.querySelectorAll("button")[day.getUTCDate() - 1];
    found?.classList.add("sought");
    found?.focus();
  }

  const date = field(t("archive.goToDate"), { type: "date", name: "date", required: true });
  const number = field(t("archive.puzzleNumber"), {
    type: "number",
    name: "number",
    min: 0,
    max: today.number,
    required: true,
  });
  const current = keeper(signal);
  current.keep(load, (answer) => {
    // Somebody who is looking at this month goes on into the next.
    const following = monthsFromNow === 0;
    [info, days] = answer;
    today = info.today;
    monthsFromNow = monthOf(month) - monthOf(new Date(today.date));
    number.querySelector("input")?.setAttribute("max", String(today.number));
    turn(following ? -monthsFromNow : 0);
  });
  return page(
    { title: titleIn(t("archive.title"), words) },
    news,
    current.notice,
    h(
      "section",
      "card stack",
      h("div", "spread", earlier, title, later),
      grid,
      h(
        "small",
        "centred",
        nextPuzzle(() => today, signal),
      ),
    ),
    dailyDifficulty(signal),
    form(date, t("archive.showDate"), jump, "inline"),
    form(
      number,
      t("archive.play"),
      (values) => playDaily(Number(values.number), dictionary),
      "inline",
    ),
    button([icon("share"), t("archive.shareLink")], () => share(address)),
  );
}
