/** The daily's results, and the ratings of people and of bots. */

import { fill, h } from "../browser/dom.js";
import { currentPlayer } from "../server/identity.js";
import { get, serverInfo } from "../server/rest.js";
import { language, ordinal, t } from "../text/catalogue.js";
import { duration } from "../text/wording.js";
import { iconButton, link } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { choice } from "../widgets/forms.js";
import { card, nameTag, page } from "../widgets/layout.js";
import { RATING_NOTE, ratingOf } from "./ratings.js";
import { withQuery, wordsAsked, wordsNamed } from "./words-asked.js";

const IN_SIGHT = 8;
const RECENT_DAYS = ["leaders.dailyToday", "leaders.dailyYesterday"];

/** @param {Visit} visit */
export async function leaderboardsScreen({ signal }) {
  const { dictionary, news } = await wordsAsked();
  const ladder = (/** @type {string} */ name) =>
    /** @type {Promise<Leaderboard>} */ (get(`leaderboards/${name}`));
  const [info, daily, people, bots] = await Promise.all([
    serverInfo(),
    loadDay(null, dictionary),
    ladder("people"),
    ladder("bots"),
  ]);
  const current = keeper(signal);
  /** @type {(name: string, title: string, first: Leaderboard) => Child} */
  const rated = (name, title, first) =>
    current.part(
      "stack",
      () => ladder(name),
      (board) => ratings(title, board),
      first,
    );
  /** @type {Record<string, Child>} */
  const boards = {
    daily: days(daily, dictionary, wordsNamed(dictionary ?? info.daily_dictionary), current),
    people: rated("people", t("leaders.people"), people),
    bots: rated("bots", t("leaders.bots"), bots),
  };
  const shown = h("div", "stack", boards.daily);
  const names = {
    daily: t("leaders.dailyTab"),
    people: t("leaders.people"),
    bots: t("leaders.bots"),
  };
  const tabs = choice(t("leaders.whichToShow"), "board", names, "daily", (name) =>
    fill(shown, boards[name]),
  );
  return page({ title: t("leaders.title") }, news, current.notice, tabs, shown);
}

/** @type {(number: number | null, dictionary: string | undefined) => Promise<DailyLeaderboard>} */
const loadDay = (number, dictionary) =>
  get(withQuery("leaderboards/daily", { number, dictionary }));

/**
 * @param {DailyLeaderboard} board today's, from which the arrows lead to earlier days
 * @param {string | undefined} dictionary
 * @param {string} words says which language it is in
 * @param {import("../widgets/current.js").Keeper} current
 */
function days(board, dictionary, words, current) {
  let today = board.number;
  const title = h("h2", { class: "centred", "aria-live": "polite" });
  const [people, bots] = [h("div", "stack"), h("div", "stack")];
  /** @param {number | null} number */
  async function turn(number) {
    board = await loadDay(number, dictionary);
    draw();
  }
  async function reload() {
    const { number } = (await serverInfo()).today;
    const from = board;
    // After midnight it is the new day's. Until then, it is the day that was turned to.
    return { number, from, now: await loadDay(number === today ? from.number : null, dictionary) };
  }
  current.keep(reload, ({ number, from, now }) => {
    today = number;
    if (board === from) board = now;
    draw();
  });
  const earlier = iconButton("back", t("leaders.earlierDay"), () => turn(board.previous));
  const later = iconButton("next", t("leaders.laterDay"), () => turn(board.next));

  function draw() {
    const ago = today - board.number;
    const number = String(board.number);
    const name = t("leaders.daily", { number });
    const nobody = ago > 0 ? t("leaders.nobodyOnItsDay") : t("leaders.nobodyYet");
    const [person, bot] = currentPlayer()?.bot ? [null, board.you] : [board.you, null];
    title.textContent = t(RECENT_DAYS[ago] ?? "leaders.daily", { number });
    earlier.disabled = board.previous === null;
    later.disabled = board.next === null;
    fill(people, board.people.length ? results(name, board.people, person) : h("p", "", nobody));
    fill(
      bots,
      board.bots.length > 0 && card(t("leaders.bots"), results(t("leaders.bots"), board.bots, bot)),
    );
  }
  draw();
  const heading = h("div", "centred", title, h("small", "", words));
  return [h("section", "card stack", h("div", "spread", earlier, heading, later), people), bots];
}

/** @type {(title: string, entries: DailyResult[], you: DailyResult | null) => Child} */
const results = (title, entries, you) =>
  table(title, t("leaders.guessesColumn"), entries, you, ({ guesses, ms }) => [
    String(guesses ?? "X"),
    duration(ms),
  ]);

/**
 * @param {string} title
 * @param {Leaderboard} leaderboard
 */
function ratings(title, { entries, you, provisional }) {
  if (!entries.length && !provisional.length)
    return card(title, h("p", "", t("leaders.noRatings")));
  /** @type {(entry: Ranked | Unranked) => [string, string]} */
  const figures = (entry) => [ratingOf(entry), t("leaders.games", { count: entry.games })];
  const [heading, unranked] = [t("leaders.ratingColumn"), t("leaders.provisional")];
  const linked = title === t("leaders.bots");
  return [
    entries.length > 0 &&
      card(
        title,
        table(title, heading, entries, you, figures, linked),
        h("small", "", RATING_NOTE),
      ),
    provisional.length > 0 &&
      card(
        unranked,
        table(unranked, heading, provisional, null, figures, linked),
        h("small", "", t("leaders.provisionalNote")),
      ),
  ];
}

/**
 * The viewer's own row is added if it is not listed. Far down, it is announced above the table.
 * @template {{id: string, name: string, rank?: number}} Entry
 * @param {string} title
 * @param {string} heading of the figures
 * @param {Entry[]} entries
 * @param {Entry | null} you
 * @param {(entry: Entry) => [figure: string, below: string]} figures in one column, to leave room for names
 * @param {boolean} [linked] whether they are bots, which have pages
 */
function table(title, heading, entries, you, figures, linked = false) {
  const all = you && !entries.some(({ id }) => id === you.id) ? [...entries, you] : entries;
  const head = [t("leaders.rankColumn"), t("leaders.nameColumn"), heading].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const body = all.map((entry) => {
    const [figure, below] = figures(entry);
    const score = [h("b", "", figure), h("br"), h("small", "", below)];
    const name = linked ? link(nameTag(entry), `b/${entry.id}`, "") : nameTag(entry);
    const cells = [entry.rank?.toLocaleString(language) ?? "–", name, score];
    return h(
      "tr",
      "",
      cells.map((content) => h("td", "", content)),
    );
  });
  const parts = [h("thead", "", h("tr", "", head)), h("tbody", "", body)];
  const farDown = you && all.findIndex(({ id }) => id === you.id) >= IN_SIGHT;
  return [
    farDown && h("p", "callout", t("leaders.yourPlace", { ordinal: ordinal(you.rank ?? 0) })),
    h("table", "", h("caption", "unseen", title), parts),
  ];
}
