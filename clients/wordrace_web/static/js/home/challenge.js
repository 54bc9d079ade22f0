/** A word that somebody picked, for friends to play when they like. */

import { answerTiles } from "../boards/board.js";
import { helpButton } from "../boards/how-to-play.js";
import { standings } from "../boards/standings.js";
import { fill, h, setText } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { settingChips } from "../game/settings.js";
import { playDaily } from "../player/daily.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { create, get, serverInfo } from "../server/rest.js";
import { on } from "../server/socket.js";
import { count, dateOf, isolated } from "../text/wording.js";
import { button, iconButton } from "../widgets/controls.js";
import { invitation } from "../widgets/invitation.js";
import { page } from "../widgets/layout.js";

/** @param {Visit} visit */
export async function challengeScreen({ id, signal }) {
  let [challenge, info] = await Promise.all([
    /** @type {Promise<Challenge>} */ (get(`challenges/${id}`)),
    serverInfo(),
  ]);
  const { by, answer } = challenge;
  const { length } = challenge.settings;
  const dare = h("p", "lead", `${isolated(by.name)} picked a word. Can you find it?`);
  const chips = chipsOf(challenge);
  if (!currentPlayer()) return firstVisit([dare, chips], nameForm(info, "Continue"));

  if (!answer) {
    const play = () => goWhenAnswered(create("g", `challenges/${id}/play`));
    const start = button(challenge.game ? "Carry on" : "Play", play, "button primary");
    return page(
      { title: "Challenge", tools: helpButton() },
      h("section", "card stack centred", dare, chips, dailyWarning(challenge), start),
    );
  }

  const mine = by.id === currentPlayer()?.id;
  const whose = h("p", "lead", mine ? "Your word" : `${isolated(by.name)}'s word`);
  const node = h("div", "stack");
  // A friend who scans the invitation sees the screen, so it never shows beside a letter.
  let letters = !mine;
  const label = h("span");
  const toggle = button(label, () => {
    letters = !letters;
    draw();
  });
  const refresh = async () => {
    challenge = await get(`challenges/${id}`);
    draw();
  };
  const refreshButton = iconButton("again", "Refresh", refresh);
  const heading = h("div", "spread", h("h2", "", "How everyone did"), refreshButton);
  const word = h("div", "stack centred");
  const invite = invitation(info, `c/${challenge.id}`);

  function draw() {
    const boards = (challenge.attempts ?? []).map((one) => (letters ? one : marksOnly(one)));
    setText(label, letters ? "Hide the letters to invite" : "Show the word");
    fill(word, whose, letters && answerTiles(answer ?? ""), chipsOf(challenge));
    invite.hidden = letters;
    fill(node, boards.length ? standings(boards, length) : h("p", "", "Nobody has played it yet."));
  }
  draw();
  on("woke", () => refresh().catch(asRefusal), { signal });
  const top = h("section", "stack centred", word, toggle);
  return page({ title: "Challenge" }, top, invite, heading, node);
}

/** @param {Challenge} challenge */
const chipsOf = ({ settings, attempt_count, expires_at }) =>
  settingChips(
    settings,
    `${count(attempt_count, "player")} so far`,
    `Open until ${dateOf(expires_at)}`,
  );

/** @param {Attempt} attempt */
const marksOnly = (attempt) => ({
  ...attempt,
  rows: attempt.rows.map((row) => ({ ...row, word: null })),
});

/** @param {Challenge} challenge */
function dailyWarning({ spoils_daily: number, game }) {
  if (typeof number !== "number" || game) return null;
  return [
    h("p", "callout", `This is the word of daily #${number}, so playing it gives that one away.`),
    button("Go to the daily instead", () => playDaily(number)),
  ];
}
