/** A member's results, day by day. */

import { h, styled } from "../browser/dom.js";
import { language, t } from "../text/catalogue.js";

const DAY_MS = 86_400_000;
const ANY_WEEK = { from: "2024-01-01", to: "2024-01-07" };

/**
 * The server's calendar days are held as UTC, so that the device's zone cannot shift them.
 * @param {{from: string, to: string}} period
 */
function datesOf({ from, to }) {
  const first = Date.parse(from);
  const length = (Date.parse(to) - first) / DAY_MS + 1;
  return Array.from({ length }, (_, day) => new Date(first + day * DAY_MS));
}

const INITIAL = new Intl.DateTimeFormat(language, { weekday: "narrow", timeZone: "UTC" });
const SPOKEN = new Intl.DateTimeFormat(language, {
  weekday: "long",
  day: "numeric",
  month: "long",
  timeZone: "UTC",
});

/** @type {(league: LeagueView, row: LeagueRow, date: Date) => HTMLElement} */
function cell({ today }, { days }, date) {
  const day = date.toISOString().slice(0, 10);
  const guesses = days[day];
  if (guesses === undefined) return h("span", day > today ? "go to-come" : "go");
  const values = { date: SPOKEN.format(date), count: guesses ?? 0 };
  const label = guesses ? t("league.daySolved", values) : t("league.dayNotSolved", values);
  return h(
    "span",
    { class: guesses ? "go solved" : "go lost", role: "img", "aria-label": label, title: label },
    String(guesses ?? "X"),
  );
}

export const weekdays = () =>
  datesOf(ANY_WEEK).map((date) => h("small", { "aria-hidden": "true" }, INITIAL.format(date)));

/** @type {(league: LeagueView, row: LeagueRow) => HTMLElement} */
export const strip = (league, row) =>
  h(
    "span",
    "goes",
    datesOf(league).map((date) => cell(league, row, date)),
  );

/** @type {(league: LeagueView, row: LeagueRow) => HTMLElement} */
export function calendar(league, row) {
  const days = datesOf(league).map((date) => {
    const number = h("small", { "aria-hidden": "true" }, String(date.getUTCDate()));
    const day = h("span", "dated", number, cell(league, row, date));
    return styled(day, { weekday: date.getUTCDay() || 7 });
  });
  return h("div", "goes", weekdays(), days);
}
