/** The player's leagues and their place in each, for the home page and for a daily's result. */

import { fill, h } from "../browser/dom.js";
import { asRefusal } from "../server/refusal.js";
import { get } from "../server/rest.js";
import { count, dotted, ordinal } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";

/**
 * The server counts the caller's finished games before it answers, so a result is never missing.
 * @param {string} date
 * @param {string[]} periods of "day" and "week", each of which gets a line
 */
export function myLeagues(date, ...periods) {
  const node = h("section", "stack tight");
  /** @param {LeagueView[][]} tables by period, then by league */
  function draw(tables) {
    const entries = (tables[0] ?? []).map((league) => {
      const own = tables.flat().filter(({ id }) => id === league.id);
      return entry(`l/${league.id}`, league.name, ...own.map(standing), waitingFor(league));
    });
    const start = entries.length
      ? entry("#league", "Start another league")
      : entry("#league", "Start a league", "Keep score with family or colleagues");
    fill(
      node,
      entries.length > 0 && h("h2", "", "Your leagues"),
      h("ul", "list card", entries, start),
    );
  }
  const loading = periods.map((period) => get(`me/leagues?period=${period}&date=${date}`));
  Promise.all(loading).then(draw, asRefusal);
  return node;
}

/** @type {(path: string, title: string, ...notes: string[]) => HTMLElement} */
const entry = (path, title, ...notes) =>
  h("li", "", link([caption(title, ...notes), icon("next")], path, "spread"));

/** @param {LeagueView} league */
function standing({ standings, you, period }) {
  const me = standings.find(({ id }) => id === you);
  const when = period === "day" ? "today" : "this week";
  if (!me?.points) return `No points ${when}`;
  const joint = standings.filter(({ place }) => place === me.place).length > 1;
  const place = `${joint ? "Joint " : ""}${ordinal(me.place)} of ${standings.length} ${when}`;
  return dotted(place, count(me.points, "point"));
}

/** @param {LeagueView} league */
function waitingFor({ yet_to_play: waiting, you }) {
  if (waiting.includes(you ?? "")) return "You haven't had your go today";
  return waiting.length ? `Waiting for ${count(waiting.length, "member")} today` : "";
}
