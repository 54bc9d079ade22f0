/** A bot's own page: its rating, its record, its latest games, and a button to race it. */

import { h } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { RATING_NOTE, ratingOf } from "../player/ratings.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { chosenDictionary } from "../player/word-language.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { call, get, make, serverInfo } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { withBotNames } from "../text/house-bots.js";
import { isolated, momentOf } from "../text/wording.js";
import { copy } from "../widgets/clipboard.js";
import { button, link } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { publicRoot } from "../widgets/invitation.js";
import { caption, card, page } from "../widgets/layout.js";

const GAMES_SHOWN = 10;
const GAMES = { won: "bots.won", drawn: "bots.drawn", lost: "bots.lost" };
const RESULTS = { won: "stats.racesWon", drawn: "stats.racesDrawn", lost: "stats.racesLost" };

// Giving a name starts the screen afresh, so the wish to race has to outlast it.
let wanted = "";

/** @param {Visit} visit */
export async function botScreen({ id, signal }) {
  const info = await serverInfo();
  if (info.needs_access_code && !currentPlayer())
    return firstVisit(null, nameForm(info, t("dailyLink.continueWithName")));
  const load = () => botOf(id, info);
  const [first, current] = [await load(), keeper(signal)];
  if (wanted === first.id && currentPlayer())
    goWhenAnswered(race(first)).catch((error) => toast(asRefusal(error).message));
  wanted = "";
  return page(
    { title: h("bdi", "", first.name) },
    current.notice,
    current.part("stack", load, (bot) => [summary(bot, info), record(bot), games(bot)], first),
  );
}

/**
 * Without leaderboards there is no record to show, but a bot that is online can still be raced.
 * @type {(id: string, info: ServerInfo) => Promise<BotPage>}
 */
async function botOf(id, info) {
  const listed = info.leaderboards ? [] : /** @type {BotList} */ (await get("bots")).bots;
  const found = listed.find((bot) => bot.id === id);
  return found ? { ...found, against: [], recent: [] } : get(`bots/${id}`);
}

/** @type {(bot: BotPage, info: ServerInfo) => Child} */
function summary(bot, info) {
  const state = !bot.online ? t("bots.offline") : bot.busy ? t("bots.busy") : t("bots.online");
  const verb = t("quick.raceBot", { name: isolated(bot.name) });
  const start = currentPlayer()
    ? button(verb, () => goWhenAnswered(race(bot)), "button primary")
    : nameForm(info, verb, async () => {
        wanted = bot.id;
        return true;
      });
  const facts = [state, bot.rating !== null && t("leaders.games", { count: bot.games })];
  return h(
    "section",
    "card stack centred",
    bot.rating !== null && [
      h("p", "lead", t("bots.rating", { rating: ratingOf(bot) })),
      h("small", "", bot.provisional ? t("leaders.provisionalNote") : RATING_NOTE),
    ],
    h(
      "ul",
      "chips",
      facts.map((fact) => fact && h("li", "", fact)),
    ),
    bot.online && start,
    button(
      t("invitation.copyButton"),
      () => copy(`${publicRoot(info)}b/${bot.id}`),
      "button quiet",
    ),
  );
}

/**
 * The fewest guesses win, as in a quick match against a bot. If the bot is refused, no lobby stays.
 * @param {BotPage} bot
 */
async function race(bot) {
  const rules = { mode: "race", win: "fewest_tied", rivals: "count" };
  /** @type {View} */
  const { id } = await make("games", { ...rules, dictionary: chosenDictionary() });
  try {
    await make(`games/${id}/bots`, { bot: bot.id });
  } catch (error) {
    await call("POST", `games/${id}/resign`).catch(asRefusal);
    throw error;
  }
  await call("POST", `games/${id}/ready`);
  return `g/${id}`;
}

/** @param {BotPage} bot */
function record({ against }) {
  const headings = [t("bots.rival"), ...Object.values(RESULTS).map((key) => t(key))];
  const rows = against.map(({ id, name, won, drawn, lost }) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, link(h("bdi", "", name), `b/${id}`, "")),
      [won, drawn, lost].map((count) => h("td", "", count.toLocaleString(language))),
    ),
  );
  const head = h(
    "tr",
    "",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const table = h("table", "record", h("thead", "", head), h("tbody", "", rows));
  return rows.length > 0 && card(t("bots.record"), table);
}

/** @param {BotPage} bot */
function games({ recent }) {
  const items = recent.slice(0, GAMES_SHOWN).map(({ game, rival, rival_name, result, at }) => {
    const { name } = /** @type {{name: string}} */ (
      withBotNames("", { id: rival, name: rival_name })
    );
    const title = t(GAMES[result], { name: isolated(name) });
    return h("li", "", link(caption(title, momentOf(at)), `g/${game}#replay`, "spread"));
  });
  return items.length > 0 && card(t("bots.recent"), h("ul", "list", items));
}
