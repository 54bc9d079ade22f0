/** Today's results, and the ratings of people and of bots. */

import { fill, h } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { duration } from "../text/wording.js";
import { choice } from "../widgets/forms.js";
import { card, nameTag, page } from "../widgets/layout.js";

export async function leaderboardsScreen() {
  const [daily, people, bots] = await Promise.all([
    /** @type {Promise<DailyLeaderboard>} */ (get("leaderboards/daily")),
    /** @type {Promise<Leaderboard>} */ (get("leaderboards/people")),
    /** @type {Promise<Leaderboard>} */ (get("leaderboards/bots")),
  ]);
  /** @type {Record<string, Child>} */
  const boards = {
    daily: [
      results(`Daily #${daily.number}`, daily.people),
      daily.bots.length > 0 && results("Bots today", daily.bots),
    ],
    people: ratings("People", people),
    bots: ratings("Bots", bots),
  };
  const shown = h("div", "stack", boards.daily);
  const names = { daily: "Today", people: "People", bots: "Bots" };
  const tabs = choice("Show", "board", names, "daily", (name) => fill(shown, boards[name]));
  return page({ title: "Leaderboards" }, tabs, shown);
}

/**
 * @param {string} title
 * @param {DailyResult[]} entries
 */
function results(title, entries) {
  const rows = entries.map((entry) => [
    String(entry.rank),
    nameTag(entry),
    String(entry.guesses ?? "X"),
    duration(entry.ms),
  ]);
  return card(
    title,
    rows.length
      ? table(title, ["#", "Name", "Guesses", "Time"], rows)
      : h("p", "", "Nobody has finished today's puzzle yet."),
  );
}

/**
 * @param {string} title
 * @param {Leaderboard} leaderboard
 */
function ratings(title, { entries }) {
  if (!entries.length)
    return card(title, h("p", "", "No ratings yet. They come from quick matches."));
  const rows = entries.map((entry) => [
    String(entry.rank),
    nameTag(entry),
    String(entry.games),
    `${entry.rating}${entry.provisional ? "?" : ""}`,
  ]);
  const note =
    entries.some((entry) => entry.provisional) && h("small", "", "A rating with ? is provisional.");
  return card(title, table(title, ["#", "Name", "Games", "Rating"], rows), note);
}

/** @type {(title: string, headings: string[], rows: Child[][]) => HTMLElement} */
function table(title, headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const cell = (/** @type {Child} */ content) => h("td", "", content);
  const body = rows.map((row) => h("tr", "", row.map(cell)));
  const parts = [h("thead", "", h("tr", "", head)), h("tbody", "", body)];
  return h("table", "", h("caption", "unseen", title), parts);
}
