/** A player's statistics and history. */

import { h, styled } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { upper } from "../text/spelling.js";
import { capitalized, count, dateOf, dotted, guessCount, ordinal } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption, card, page } from "../widgets/layout.js";

export async function statsScreen() {
  const [stats, past] = await Promise.all([
    /** @type {Promise<Stats>} */ (get("me/stats")),
    /** @type {Promise<HistoryPage>} */ (get("me/games")),
  ]);
  const { races, rating } = stats;
  return page(
    { title: "Statistics" },
    h(
      "section",
      "card",
      totals({
        Played: stats.played,
        Solved: `${Math.round(100 * stats.win_rate)}%`,
        Streak: stats.current_streak,
        "Best streak": stats.best_streak,
      }),
    ),
    card("Guesses to solve", histogram(stats.distribution)),
    card(
      "Races",
      totals({
        Won: races.won,
        Drawn: races.drawn,
        Lost: races.lost,
        Rating: rating?.rating.toLocaleString("en") ?? "–",
      }),
      !rating && h("small", "", "Quick matches against people give you a rating."),
      rating?.provisional &&
        h(
          "small",
          "",
          `Provisional, after ${count(rating.games, "quick match", "quick matches")}.`,
        ),
    ),
    card(
      "History",
      past.games.length ? pastGames(past) : h("p", "", "Your finished games will be here."),
    ),
  );
}

/** @param {Record<string, string | number>} figures */
function totals(figures) {
  const items = Object.entries(figures).map(([name, value]) =>
    h("div", "", h("dt", "", name), h("dd", "", String(value))),
  );
  return h("dl", "totals", items);
}

/** @param {Record<string, number>} distribution */
function histogram(distribution) {
  const most = Math.max(1, ...Object.values(distribution));
  const length = Math.max(6, ...Object.keys(distribution).map(Number));
  const bars = Array.from({ length }, (_, index) => {
    const games = distribution[index + 1] ?? 0;
    const bar = styled(h("span", games ? "meter" : "meter none", String(games)), {
      share: games / most,
    });
    const label = `${guessCount(index + 1)}: ${count(games, "game")}`;
    return h("div", { role: "img", "aria-label": label }, h("b", "", String(index + 1)), bar);
  });
  return h("div", "histogram", bars);
}

/** @param {HistoryPage} first */
function pastGames(first) {
  const list = h("ul", "list");
  let cursor = "";
  const older = button("Older games", async () =>
    add(await get(`me/games?cursor=${encodeURIComponent(cursor)}`)),
  );
  /** @param {HistoryPage} more */
  function add({ games, next }) {
    list.append(...games.map(entry));
    cursor = next ?? "";
    older.hidden = next === null;
  }
  add(first);
  return [list, older];
}

/** @param {PastGame} game */
function entry(game) {
  const facts = dotted(
    game.challenge
      ? "Challenge"
      : capitalized(game.mode) + (game.number === null ? "" : ` #${game.number}`),
    game.mode === "race" &&
      (game.place === 1 && !game.won ? "Draw" : `${ordinal(game.place)} of ${game.player_count}`),
    dateOf(game.finished_at),
    !game.counted && "not counted",
  );
  const score = `${game.status === "solved" ? game.guesses : "X"}/${game.max_guesses}`;
  const label = [caption(upper(game.answer), facts), h("b", "figures", score), icon("next")];
  return h("li", "", link(label, `g/${game.id}#result`, "spread"));
}
