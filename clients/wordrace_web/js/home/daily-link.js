/** Where a shared link to a daily leads. The game, and so its time, begins only with a tap. */

import { helpButton } from "../boards/how-to-play.js";
import { h } from "../browser/dom.js";
import { showAgain } from "../browser/navigation.js";
import { playDaily } from "../player/daily.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { withQuery, wordsAsked, wordsNamed } from "../player/words-asked.js";
import { currentPlayer } from "../server/identity.js";
import { get, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { page } from "../widgets/layout.js";
import { dailyDifficulty } from "./daily-card.js";

/** @param {Visit} visit */
export async function dailyLinkScreen({ signal }) {
  const query = new URLSearchParams(location.search);
  const named = query.get("number")?.match(/^\d+$/)?.map(Number)[0];
  // A link that names a puzzle means the same word to everybody, whatever they have chosen.
  const isDefault = named !== undefined && !query.has("dictionary");
  const [info, asked] = await Promise.all([serverInfo(), isDefault ? null : wordsAsked()]);
  const { dictionary, news } = asked ?? {};
  const number = named ?? info.today.number;
  const title = t("home.daily", { number: String(number) });
  const about = [
    news,
    h("p", "lead", t("dailyLink.invitation")),
    h("ul", "chips", h("li", "", wordsNamed(dictionary ?? info.daily_dictionary))),
  ];
  const current = keeper(signal);
  if (named === undefined)
    current.keep(serverInfo, ({ today }) => today.number === number || showAgain());
  if (!currentPlayer())
    return firstVisit([h("h2", "", title), about], nameForm(info, t("dailyLink.continueWithName")));

  async function load() {
    /** @type {Day[]} */
    const days = await get(withQuery("me/days", { dictionary }));
    return days.find((day) => day.number === number)?.status;
  }
  const status = await load();
  current.keep(load, (now) => now === status || showAgain());
  const again = status === "playing" ? t("dailyLink.carryOn") : t("dailyLink.seeResult");
  const play = () => playDaily(named, dictionary);
  const start = button(status ? again : t("dailyLink.play"), play, "button primary");
  return page(
    { title, tools: helpButton() },
    current.notice,
    h("section", "card stack centred", about, !status && dailyDifficulty(signal), start),
  );
}
