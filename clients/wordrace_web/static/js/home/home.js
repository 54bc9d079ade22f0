/** The ways to play, and the games to carry on with. */

import { helpButton } from "../boards/how-to-play.js";
import { fill, h } from "../browser/dom.js";
import { showAgain } from "../browser/navigation.js";
import { onChangeElsewhere } from "../browser/storage.js";
import { myLeagues } from "../league/list.js";
import { playDaily } from "../player/daily.js";
import { storageWarning } from "../player/sign-in.js";
import { chosenDictionary } from "../player/word-language.js";
import { forgetIfGone, withQuery } from "../player/words-asked.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { get, serverInfo } from "../server/rest.js";
import { connect, isConnected, on } from "../server/socket.js";
import { isOver, mySeat, rivalsOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { boardInWords, dotted, gameTitle, isolated } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption, wordmark } from "../widgets/layout.js";
import { nextPuzzle } from "../widgets/timers.js";
import { codeField } from "./code-field.js";
import { languageMenu, unusualWords } from "./language-menu.js";
import { myChallenges } from "./my-challenges.js";
import { myMatches, raceFriends } from "./my-matches.js";

const MOST_UNFINISHED = 12;

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const [info, dictionaries] = await Promise.all([
    serverInfo(),
    /** @type {Promise<DictionaryInfo[]>} */ (get("dictionaries")),
  ]);
  const { today } = info;
  const news = forgetIfGone(dictionaries);
  const dailyHint = h("span");
  const countdown = nextPuzzle(today, signal);
  async function showDaily() {
    const dictionary = chosenDictionary();
    fill(dailyHint, t("home.dailyHint"));
    /** @type {Day[]} */
    const days = await get(withQuery("me/days", { dictionary }));
    const day = days.find(({ number }) => number === today.number);
    if (day && day.status !== "playing" && dictionary === chosenDictionary())
      fill(dailyHint, countdown);
  }
  function onChosen() {
    news?.remove();
    showDaily().catch(asRefusal);
  }
  // The buttons follow what is stored, so the menu must not go on showing something else.
  onChangeElsewhere("dictionary", showAgain, signal);
  await showDaily();

  return h(
    "div",
    "page",
    h("header", "bar home", wordmark(), helpButton()),
    h(
      "main",
      "stack",
      storageWarning(),
      h("p", "lead", t("home.greeting", { name: isolated(currentPlayer()?.name ?? "") })),
      news,
      languageMenu(dictionaries, info.daily_dictionary, onChosen),
      h(
        "div",
        "modes",
        button(
          mode("flag", t("home.raceFriends"), t("home.raceFriendsHint")),
          raceFriends,
          "mode main",
        ),
        button(
          mode("calendar", t("home.daily", { number: String(today.number) }), dailyHint),
          () => playDaily(undefined, chosenDictionary()),
          "mode daily",
        ),
        link(mode("bolt", t("home.quickMatch"), t("home.quickMatchHint")), "#quick", "mode"),
        link(mode("person", t("home.solo"), t("home.soloHint")), "#solo", "mode"),
        link(mode("send", t("home.challengeNoun"), t("home.challengeHint")), "#challenge", "mode"),
        link(mode("screen", t("home.schoolClass"), t("home.schoolClassHint")), "#class", "mode"),
      ),
      unfinished(signal),
      codeField(info),
      myLeagues(today.date),
      myMatches(),
      myChallenges(),
      h(
        "nav",
        "shortcuts",
        link([icon("chart"), t("home.statistics")], "#stats", ""),
        info.leaderboards && link([icon("cup"), t("home.leaders")], "#leaderboards", ""),
        link([icon("calendar"), t("home.archive")], "#archive", ""),
        link([icon("sliders"), t("home.settings")], "#settings", ""),
      ),
    ),
  );
}

/**
 * @param {import("../widgets/icons.js").IconName} symbol
 * @param {string} name
 * @param {Child} hint
 */
function mode(symbol, name, hint) {
  return [icon(symbol), h("strong", "", name), h("small", "", hint)];
}

/** @param {AbortSignal} signal */
function unfinished(signal) {
  const node = h("section", "stack tight");
  /** @param {string} id */
  const load = (id) =>
    /** @type {Promise<View>} */ (get(`games/${id}`)).catch((error) => void asRefusal(error));
  on(
    "welcome",
    async ({ games }) => {
      const views = await Promise.all(games.slice(-MOST_UNFINISHED).reverse().map(load));
      const items = views.flatMap((view) =>
        view && !isOver(view) && !view.match ? entry(view) : [],
      );
      fill(
        node,
        items.length > 0 && [h("h2", "", t("home.unfinishedHeading")), h("ul", "list card", items)],
      );
    },
    { signal },
  );
  // Only a new socket's welcome lists the games, those begun on other devices among them.
  if (isConnected() && !signal.aborted) connect();
  return node;
}

/** @param {View} view */
function entry(view) {
  const me = mySeat(view);
  const [rival] = rivalsOf(view);
  const company =
    view.player_count > 2 || !me
      ? t("home.players", { count: view.player_count })
      : rival && t("home.withPlayers", { names: isolated(rival.name) });
  const progress =
    view.status === "lobby"
      ? t("home.inLobby")
      : me?.rows.length
        ? boardInWords(me)
        : t("home.underWay");
  const words = unusualWords(view.settings.dictionary);
  const label = [caption(gameTitle(view), dotted(progress, company, words)), icon("next")];
  return h("li", "", link(label, `g/${view.id}`, "spread"));
}
