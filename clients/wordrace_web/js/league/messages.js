/** What a league says. In English it follows the view's `title`, `summary` and `text`. */

import { language, list, ordinal, t } from "../text/catalogue.js";
import { chatMessage, chatText } from "../text/chat.js";
import { dotted } from "../text/wording.js";
import { dailyName } from "./list.js";

const NAMED = 10;
const ROOM_FOR_NAMES = NAMED * 24;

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
export function leagueText(league) {
  /** @param {string[]} ids */
  function names(ids) {
    const shown = rowsOf(league, ids).slice(0, NAMED).map(chatName);
    while (shown.join("").length > ROOM_FOR_NAMES) shown.pop();
    const count = ids.length - shown.length;
    if (!shown.length) return t("match.playerCount", { count });
    return list(count ? [...shown, t("game.othersEndingListOfNames", { count })] : shown);
  }
  const heading = [t("league.chatHeading", { league: chatText(league.name) }), periodTitle(league)];
  if (league.dictionary) heading.push(dailyName(league.dictionary));
  const lines = league.standings
    .filter(({ played }) => played)
    .map((row) => dotted(ordinal(row.place), figure(league, row), chatName(row)));
  const notes = [summary(league, names(league.leaders))];
  if (league.yet_to_play.length)
    notes.push(t("league.chatYetToPlay", { names: names(league.yet_to_play) }));
  return chatMessage([...heading, ""], lines, lines.length ? ["", ...notes] : notes);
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
  bot ? t("league.chatBot", { name: chatText(name) }) : chatText(name);
