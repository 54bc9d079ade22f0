/** A word that somebody picked, for friends to play when they like. */

import { answerTiles } from "../boards/board.js";
import { helpButton } from "../boards/how-to-play.js";
import { standings } from "../boards/standings.js";
import { fill, h, setText } from "../browser/dom.js";
import { goWhenAnswered, showAgain } from "../browser/navigation.js";
import { settingChips } from "../game/settings.js";
import { playDaily } from "../player/daily.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { create, get, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { closingOf, dateOf, isolated } from "../text/wording.js";
import { button, iconButton } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { invitation } from "../widgets/invitation.js";
import { page } from "../widgets/layout.js";

/** @param {Visit} visit */
export async function challengeScreen({ id, signal }) {
  let [challenge, info] = await Promise.all([
    /** @type {Promise<Challenge>} */ (get(`challenges/${id}`)),
    serverInfo(),
  ]);
  if (challenge.word_count > 1)
    return challenge.pupils
      ? (await import("../homework/teacher.js")).teacherPage(challenge, info, signal)
      : (await import("../homework/pupil.js")).pupilPage(challenge, info, signal);
  const { by, answer } = challenge;
  const title = h("bdi", "", challenge.title || t("challenge.title"));
  const dare = h("p", "lead", t("challenge.dare", { name: isolated(by.name) }));
  const chips = chipsOf(challenge);
  if (!currentPlayer())
    return firstVisit([dare, chips], nameForm(info, t("challenge.continueWithName")));

  const current = keeper(signal);
  const load = () => /** @type {Promise<Challenge>} */ (get(`challenges/${id}`));
  if (!answer) {
    // It may have been played on another device meanwhile, and so may the daily that it spoils.
    current.keep(load, (now) => JSON.stringify(now) === JSON.stringify(challenge) || showAgain());
    const play = () => goWhenAnswered(create("g", `challenges/${id}/play`));
    const label = challenge.game ? t("challenge.carryOn") : t("challenge.play");
    const start = (challenge.game || !challenge.closed) && button(label, play, "button primary");
    return page(
      { title, tools: helpButton() },
      current.notice,
      h("section", "card stack centred", dare, chips, dailyWarning(challenge), start),
    );
  }

  const mine = by.id === currentPlayer()?.id;
  const whose = h(
    "p",
    "lead",
    mine ? t("challenge.yourWord") : t("challenge.theirWord", { name: isolated(by.name) }),
  );
  const node = h("div", "stack");
  // A friend who scans the invitation sees the screen, so it never shows beside a letter.
  let letters = !mine;
  const label = h("span");
  const toggle = button(label, () => {
    letters = !letters;
    draw();
  });
  const refresh = current.keep(load, (now) => {
    challenge = now;
    draw();
  });
  const refreshButton = iconButton("again", t("challenge.refresh"), refresh);
  const heading = h("div", "spread", h("h2", "", t("challenge.results")), refreshButton);
  const word = h("div", "stack centred");
  const invite = invitation(info, `c/${challenge.id}`);

  function draw() {
    const boards = (challenge.attempts ?? []).map((one) => (letters ? one : marksOnly(one)));
    setText(label, letters ? t("challenge.hideLetters") : t("challenge.showWord"));
    fill(word, whose, letters && answerTiles(challenge), chipsOf(challenge));
    invite.hidden = letters;
    fill(node, boards.length ? standings(boards, challenge) : h("p", "", t("challenge.nobodyYet")));
  }
  draw();
  const top = h("section", "stack centred", word, toggle);
  return page({ title }, top, invite, heading, current.notice, node);
}

/** @param {Challenge} challenge */
const chipsOf = (challenge) =>
  settingChips(
    challenge.settings,
    t("challenge.playersSoFar", { count: challenge.attempt_count }),
    challenge.closes_at
      ? closingOf(challenge)
      : t("challenge.openUntil", { date: dateOf(challenge.expires_at) }),
  );

/** @param {Attempt} attempt */
const marksOnly = (attempt) => ({
  ...attempt,
  rows: attempt.rows.map((row) => ({ ...row, word: null })),
});

/** @param {Challenge} challenge */
function dailyWarning({ spoils_daily: number, spoils_series, game }) {
  if (typeof number !== "number" || game) return null;
  return [
    h("p", "callout", t("challenge.spoilsDaily", { number: String(number) })),
    button(t("challenge.goToDaily"), () => playDaily(number, spoils_series)),
  ];
}
