/** The table of one day, week or month. */

import { h, setText } from "../browser/dom.js";
import { ordinal, t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { nameTag } from "../widgets/layout.js";
import { calendar, strip, weekdays } from "./days.js";

const UNFOLDED = 10;

/**
 * What the viewer has opened, which outlasts a redraw: the whole table, and members' months.
 * @typedef {{whole: boolean, months: Set<string>}} Opened
 */

/**
 * A long table folds to its top and the viewer's own row.
 * @param {LeagueView} league
 * @param {Opened} opened
 */
export function leagueTable(league, opened) {
  const rows = league.standings.filter(({ played }) => played || league.period !== "day");
  if (!rows.length) return null;
  const long = rows.length > UNFOLDED + 2;
  const list = h("ol", { class: "list", "aria-label": t("league.table") });
  const fold = () => {
    opened.whole = !opened.whole;
    draw();
    if (!opened.whole) more.scrollIntoView({ block: "nearest" });
  };
  const more = button("", fold, "button small quiet");

  function draw() {
    const kept = rows.filter(
      ({ id }, index) => !long || opened.whole || index < UNFOLDED || id === league.you,
    );
    list.replaceChildren(...kept.map((row) => item(league, row, opened.months)));
    setText(
      more,
      opened.whole
        ? t("league.showFewerMembers")
        : t("league.showAllMembers", { total: rows.length }),
    );
  }
  draw();
  const head = h(
    "div",
    { class: "member head", "aria-hidden": "true" },
    league.period !== "month" &&
      h(
        "span",
        "goes",
        league.period === "week" ? weekdays() : h("small", "", t("league.guessesHeading")),
      ),
    h("small", "points", t("league.pointsHeading")),
  );
  return h("div", `league-table ${league.period}-long`, head, list, long && more);
}

/** @type {(league: LeagueView, row: LeagueRow, months: Set<string>) => HTMLElement} */
function item(league, row, months) {
  const place = h(
    "b",
    league.leaders.includes(row.id) ? "place first" : "place",
    row.played && league.leaders.length ? ordinal(row.place) : "–",
  );
  const total = {
    class: "points",
    role: "img",
    "aria-label": t("league.pointCount", { count: row.points }),
  };
  const points = h("b", total, String(row.points));
  const mine = row.id === league.you ? "mine" : "";
  if (league.period !== "month")
    return h("li", `member ${mine}`, place, nameTag(row), strip(league, row), points);

  // A month of days does not fit beside a name, so it unfolds below it.
  const days = t("league.dayCount", { count: row.played });
  const who = h("span", "caption", nameTag(row), h("small", "", days));
  const summary = h("summary", "member", place, who, points, icon("next"));
  const details = h("details", { open: months.has(row.id) }, summary);
  details.addEventListener("toggle", () => {
    if (details.open) months.add(row.id);
    else months.delete(row.id);
    if (details.children.length === 1) details.append(calendar(league, row));
  });
  return h("li", mine, details);
}
