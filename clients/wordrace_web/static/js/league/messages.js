/** What a league says. In English it follows the view's `title`, `summary` and `text`. */

import { language, ordinal, t } from "../text/catalogue.js";
import { dotted, isolated, named } from "../text/wording.js";
import { dailyName } from "./list.js";

const NAMED = 10;
// As in `wordrace.tables`: the signs that make a mention, a link or emphasis in a chat.
const CHAT_MARKUP =
  /[@<>*~`|[\]\\]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\S)|(?<=[\p{L}\p{N}_])\.(?=[\p{L}_]{2})/gu;
const TO_FULL_WIDTH = "＠".charCodeAt(0) - "@".charCodeAt(0);

/** @type {(league: LeagueView, ids: string[]) => LeagueRow[]} */
export const rowsOf = ({ standings }, ids) => standings.filter(({ id }) => ids.includes(id));

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
const written = (day, parts) =>
  new Date(day).toLocaleDateString(language, { ...parts, timeZone: "UTC" });

/** @param {LeagueView} league */
export function periodTitle({ period, from, to }) {
  if (period === "day") return written(from, { dateStyle: "full" });
  if (period === "month") return written(from, { month: "long", year: "numeric" });
  const first = written(from, {
    day: "numeric",
    month: from.slice(0, 7) === to.slice(0, 7) ? undefined : "long",
    year: from.slice(0, 4) === to.slice(0, 4) ? undefined : "numeric",
  });
  return t("league.weekOf", { firstDay: first, lastDay: written(to, { dateStyle: "long" }) });
}

/** @type {(league: LeagueView, names: string) => string} `names` are those of its leaders */
export function summary({ leaders, over }, names) {
  if (!leaders.length) return over ? t("league.nobodyScored") : t("league.nobodyScoredYet");
  return over ? t("league.wonBy", { names }) : t("league.inTheLead", { names });
}

/**
 * The table for a chat. Places are ordinals, since a chat would renumber `1.` as a list.
 * @param {LeagueView} league
 */
export function chatText(league) {
  /** @param {string[]} ids */
  const names = (ids) =>
    named(
      rowsOf(league, ids).map((row) => ({ name: chatName(row) })),
      NAMED + 1,
    );
  const heading = [t("league.chatHeading", { league: plain(league.name) }), periodTitle(league)];
  if (league.dictionary) heading.push(dailyName(league.dictionary));
  const lines = league.standings
    .filter(({ played }) => played)
    .map((row) => dotted(ordinal(row.place), figure(league, row), chatName(row)));
  const notes = [summary(league, names(league.leaders))];
  if (league.yet_to_play.length)
    notes.push(t("league.chatYetToPlay", { names: names(league.yet_to_play) }));
  return [heading, lines, notes]
    .map((part) => part.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/** @type {(league: LeagueView, row: LeagueRow) => string} */
function figure({ period, to }, { days, points, played }) {
  if (period === "day") return `${days[to] ?? "X"}/6`;
  return t("league.chatPointsInDays", {
    points: t("league.pointCount", { count: points }),
    count: played,
  });
}

/** @param {LeagueRow} row */
const chatName = ({ name, bot }) =>
  bot ? t("league.chatBot", { name: plain(name) }) : plain(name);

/** @param {string} text */
const plain = (text) =>
  isolated(
    text.replace(CHAT_MARKUP, (sign) => String.fromCharCode(sign.charCodeAt(0) + TO_FULL_WIDTH)),
  );
