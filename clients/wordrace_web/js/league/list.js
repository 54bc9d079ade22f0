/** The player's leagues and their place in each, for the home page and for a daily's result. */

import { h } from "../browser/dom.js";
import { withQuery } from "../player/words-asked.js";
import { get } from "../server/rest.js";
import { ordinal, t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { dotted } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";

const STANDINGS = {
  day: {
    none: "league.noPointsToday",
    alone: "league.placeToday",
    joint: "league.jointPlaceToday",
  },
  week: {
    none: "league.noPointsThisWeek",
    alone: "league.placeThisWeek",
    joint: "league.jointPlaceThisWeek",
  },
};

/**
 * The server counts the caller's finished games before it answers, so a result is never missing.
 * @param {import("../widgets/current.js").Keeper} current
 * @param {Settings} [daily] one that has just been played. Only its leagues are then shown.
 * @param {string} [date] its day
 */
export function myLeagues(current, daily, date) {
  const periods = daily ? ["day", "week"] : ["week"];
  /** @param {LeagueView[][]} tables by period, then by league */
  function draw(tables) {
    const entries = (tables[0] ?? [])
      .filter((league) => !daily || follows(league, daily))
      .map((league) => {
        const own = tables.flat().filter(({ id }) => id === league.id);
        const which = !daily && league.dictionary ? [dailyName(league.dictionary)] : [];
        return entry(
          `l/${league.id}`,
          league.name,
          ...which,
          ...own.map(standing),
          waitingFor(league),
        );
      });
    const start = entries.length
      ? entry("#league", t("league.startAnother"))
      : entry("#league", t("league.start"), t("league.startHint"));
    return [
      entries.length > 0 && h("h2", "", t("league.yourLeagues")),
      h("ul", "list card", entries, start),
    ];
  }
  const load = () =>
    Promise.all(periods.map((period) => get(withQuery("me/leagues", { period, date }))));
  return current.part("stack tight", load, draw);
}

/** @param {string} dictionary the one whose daily a league follows */
export const dailyName = (dictionary) =>
  t("league.followsDaily", { dictionary: dictionaryLabel(dictionary) });

/** @type {(league: LeagueView, daily: Settings) => boolean} */
const follows = ({ dictionary }, daily) =>
  dictionary ? dictionary === daily.dictionary : !daily.series;

/** @type {(path: string, title: string, ...notes: string[]) => HTMLElement} */
const entry = (path, title, ...notes) =>
  h("li", "", link([caption(title, ...notes), icon("next")], path, "spread"));

/** @param {LeagueView} league */
function standing({ standings, you, period }) {
  const me = standings.find(({ id }) => id === you);
  const { none, alone, joint } = period === "day" ? STANDINGS.day : STANDINGS.week;
  if (!me?.points) return t(none);
  const tied = standings.filter(({ place }) => place === me.place).length > 1;
  return dotted(
    t(tied ? joint : alone, { place: ordinal(me.place), total: standings.length }),
    t("league.pointCount", { count: me.points }),
  );
}

/** @param {LeagueView} league */
function waitingFor({ yet_to_play: waiting, you }) {
  if (waiting.includes(you ?? "")) return t("league.youHaveNotPlayed");
  return waiting.length ? t("league.waitingForMembers", { count: waiting.length }) : "";
}
