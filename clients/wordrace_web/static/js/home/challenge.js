/** A word that somebody picked, for friends to play when they like. */

import { answerTiles } from "../boards/board.js";
import { helpButton } from "../boards/how-to-play.js";
import { standings } from "../boards/standings.js";
import { h } from "../browser/dom.js";
import { go, showAgain } from "../browser/navigation.js";
import { settingChips } from "../game/settings.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { call, get, serverInfo } from "../server/rest.js";
import { on } from "../server/socket.js";
import { count, dateOf, isolated } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { invitation } from "../widgets/invitation.js";
import { page } from "../widgets/layout.js";

/** @param {Visit} visit */
export async function challengeScreen({ id, signal }) {
  const [challenge, info] = await Promise.all([
    /** @type {Promise<Challenge>} */ (get(`challenges/${id}`)),
    serverInfo(),
  ]);
  const { by, answer, attempts, settings, attempt_count: played } = challenge;
  const dare = h("p", "lead", `${isolated(by.name)} picked a word. Can you find it?`);
  const chips = settingChips(
    settings,
    `${count(played, "player")} so far`,
    `Open until ${dateOf(challenge.expires_at)}`,
  );
  if (!currentPlayer()) return firstVisit([dare, chips], nameForm(info, "Continue"));

  if (!answer) {
    const play = async () =>
      go(`g/${/** @type {View} */ (await call("POST", `challenges/${id}/play`)).id}`);
    const start = button(challenge.game ? "Carry on" : "Play", play, "button primary");
    return page(
      { title: "Challenge", tools: helpButton() },
      h("section", "card stack centred", dare, chips, start),
    );
  }
  on("woke", showAgain, { signal });
  const invite = invitation(info, `c/${challenge.id}`);
  const whose = by.id === currentPlayer()?.id ? "Your word" : `${isolated(by.name)}'s word`;
  return page(
    { title: "Challenge" },
    h("section", "stack centred", h("p", "lead", whose), answerTiles(answer), chips),
    !attempts?.length && invite,
    h(
      "div",
      "spread",
      h("h2", "", "How everyone did"),
      button("Refresh", showAgain, "button small"),
    ),
    attempts?.length
      ? [standings(attempts, settings.length), invite]
      : h("p", "", "Nobody has finished it yet."),
  );
}
