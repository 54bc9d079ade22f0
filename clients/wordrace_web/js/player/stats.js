/** A player's statistics and history. */

import { h, styled } from "../browser/dom.js";
import { get, serverInfo } from "../server/rest.js";
import { language, ordinal, t } from "../text/catalogue.js";
import { dictionaryLabel } from "../text/dictionaries.js";
import { dailyNote, dateOf, dotted, isolated } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { icon } from "../widgets/icons.js";
import { caption, card, page } from "../widgets/layout.js";
import { RATING_NOTE, ratingOf } from "./ratings.js";
import { withQuery, wordsAsked } from "./words-asked.js";

/** @param {Visit} visit */
export async function statsScreen({ signal }) {
  const { dictionary, news } = await wordsAsked();
  const loadStats = () =>
    /** @type {Promise<Stats>} */ (get(withQuery("me/stats", { dictionary })));
  const loadPast = () => /** @type {Promise<HistoryPage>} */ (get("me/games"));
  const [info, stats, past] = await Promise.all([serverInfo(), loadStats(), loadPast()]);
  const daily = dictionaryLabel(dictionary ?? info.daily_dictionary);
  const current = keeper(signal);
  // Each reading of the date sets the wake for the next midnight.
  current.keep(serverInfo, () => {});
  return page(
    { title: t("stats.title") },
    news,
    current.notice,
    current.part("stack", loadStats, (now) => figuresOf(now, daily), stats),
    card(t("stats.history"), current.part("stack", loadPast, pastGames, past)),
  );
}

/**
 * @param {Stats} stats
 * @param {string} daily whose streaks they are
 */
function figuresOf(stats, daily) {
  const { races, rating } = stats;
  return [
    h(
      "section",
      "card stack tight",
      totals([
        [t("stats.gamesPlayed"), stats.played],
        [t("stats.shareSolved"), stats.win_rate.toLocaleString(language, { style: "percent" })],
        [t("stats.streak"), stats.current_streak],
        [t("stats.bestStreak"), stats.best_streak],
      ]),
      h("small", "centred", t("stats.streakLanguage", { language: daily })),
    ),
    card(t("stats.guessesToSolve"), histogram(stats.distribution)),
    card(
      t("stats.races"),
      totals([
        [t("stats.racesWon"), races.won],
        [t("stats.racesDrawn"), races.drawn],
        [t("stats.racesLost"), races.lost],
        [t("stats.rating"), rating?.rating ?? "–"],
      ]),
      rating && h("small", "", `${t("bots.rating", { rating: ratingOf(rating) })}. ${RATING_NOTE}`),
      !rating && h("small", "", t("stats.noRating")),
      rating?.provisional && h("small", "", t("stats.provisionalRating", { count: rating.games })),
    ),
  ];
}

/** @param {[name: string, value: string | number][]} figures */
function totals(figures) {
  const items = figures.map(([name, value]) =>
    h("div", "", h("dt", "", name), h("dd", "", value.toLocaleString(language))),
  );
  return h("dl", "totals", items);
}

/** @param {Record<string, number>} distribution */
function histogram(distribution) {
  const most = Math.max(1, ...Object.values(distribution));
  const length = Math.max(6, ...Object.keys(distribution).map(Number));
  const bars = Array.from({ length }, (_, index) => {
    const games = distribution[index + 1] ?? 0;
    const bar = styled(h("span", games ? "meter" : "meter none", games.toLocaleString(language)), {
      share: games / most,
    });
    const guesses = t("stats.guesses", { count: index + 1 });
    const label = t("stats.histogramBar", { guesses, count: games });
    return h("div", { role: "img", "aria-label": label }, h("b", "", String(index + 1)), bar);
  });
  return h("div", "histogram", bars);
}

/** @param {HistoryPage} first */
function pastGames(first) {
  if (!first.games.length) return h("p", "", t("stats.noHistory"));
  const list = h("ul", "list");
  let cursor = "";
  const older = button(t("stats.olderGames"), async () =>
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
    kindOf(game),
    dailyNote(game),
    game.series ? dictionaryLabel(game.series) : undefined,
    game.mode === "race" &&
      (game.place === 1 && !game.won
        ? t("stats.raceWasDraw")
        : t("stats.placeOfPlayers", { ordinal: ordinal(game.place), players: game.player_count })),
    dateOf(game.finished_at),
    !game.counted && t("stats.notCounted"),
  );
  const score = `${game.status === "solved" ? game.guesses : "X"}/${game.max_guesses}`;
  const word = isolated(game.answer_spelling ?? game.answer);
  const label = [caption(word, facts), h("b", "figures", score), icon("next")];
  return h("li", "", link(label, `g/${game.id}#result`, "spread"));
}

/** @param {PastGame} game */
function kindOf({ challenge, mode, number }) {
  if (challenge) return t("stats.kindChallenge");
  if (mode === "daily") return t("stats.kindDaily", { number: String(number) });
  return mode === "race" ? t("stats.kindRace") : t("stats.kindSolo");
}
