/** A word that somebody picked, for friends to play when they like. */

import { answerTiles } from "../components/board.js";
import { button } from "../components/controls.js";
import { invitation } from "../components/invitation.js";
import { page, settingChips } from "../components/page.js";
import { helpButton } from "../components/rules.js";
import { nameForm } from "../components/sign-in.js";
import { standings } from "../components/standings.js";
import { h } from "../dom.js";
import { currentPlayer } from "../identity.js";
import { go, showAgain } from "../navigation.js";
import { call, get, serverInfo } from "../rest.js";
import { on } from "../socket.js";
import { count, dateOf, isolated } from "../wording.js";
import { firstVisit } from "./welcome.js";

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
