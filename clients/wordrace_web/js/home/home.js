/** The ways to play, and the games to carry on with. */

import { helpButton } from "../boards/how-to-play.js";
import { h } from "../browser/dom.js";
import { showAgain } from "../browser/navigation.js";
import { onChangeElsewhere } from "../browser/storage.js";
import { myLeagues } from "../league/list.js";
import { storageWarning } from "../player/sign-in.js";
import { forgetIfGone } from "../player/words-asked.js";
import { currentPlayer } from "../server/identity.js";
import { get, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { isolated } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { icon } from "../widgets/icons.js";
import { wordmark } from "../widgets/layout.js";
import { codeField } from "./code-field.js";
import { dailyCard } from "./daily-card.js";
import { languageMenu } from "./language-menu.js";
import { myChallenges, myHomework } from "./my-challenges.js";
import { myGames } from "./my-games.js";
import { myMatches, raceFriends } from "./my-matches.js";

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const [info, dictionaries] = await Promise.all([
    serverInfo(),
    /** @type {Promise<DictionaryInfo[]>} */ (get("dictionaries")),
  ]);
  const news = forgetIfGone(dictionaries);
  const current = keeper(signal);
  const daily = dailyCard(info.today, current, signal);
  function onChosen() {
    news?.remove();
    daily.read();
  }
  // The buttons follow what is stored, so the menu must not go on showing something else.
  onChangeElsewhere("dictionary", showAgain, signal);
  await daily.read();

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
      current.notice,
      languageMenu(dictionaries, info.daily_dictionary, onChosen),
      h(
        "div",
        "modes",
        button(
          mode("flag", t("home.raceFriends"), t("home.raceFriendsHint")),
          raceFriends,
          "mode main",
        ),
        daily.node,
        link(mode("bolt", t("home.quickMatch"), t("home.quickMatchHint")), "#quick", "mode"),
        link(mode("person", t("home.solo"), t("home.soloHint")), "#solo", "mode"),
        link(mode("send", t("home.challengeNoun"), t("home.challengeHint")), "#challenge", "mode"),
        link(mode("screen", t("home.schoolClass"), t("home.schoolClassHint")), "#class", "mode"),
        link(mode("copy", t("home.lists"), t("home.listsHint")), "lists", "mode whole"),
      ),
      myHomework(current),
      myGames(current, signal),
      codeField(info),
      myLeagues(current),
      myMatches(current),
      myChallenges(current),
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
