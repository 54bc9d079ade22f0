/** Homework as a pupil sees it: the way in, how far they are, and their own summary. */

import { clueOf } from "../boards/clue.js";
import { h } from "../browser/dom.js";
import { goWhenAnswered, showAgain } from "../browser/navigation.js";
import { nextWord, progress } from "../game/next-word.js";
import { nameForm, signInButton } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { closingOf, homeworkTitle, isolated } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { field, form } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/layout.js";
import { termsOf } from "./terms.js";

/** The homework for which a newcomer has just given their name, and so is not asked again. */
let justNamed = "";

/** @type {(homework: Challenge, info: ServerInfo, signal: AbortSignal) => HTMLElement} */
export function pupilPage(homework, info, signal) {
  const { id, by, name, closed, tries } = homework;
  const title = h("bdi", "", homeworkTitle(homework));
  const from = h("p", "lead", t("homework.from", { name: isolated(by.name) }));
  if (!currentPlayer() && !closed) {
    async function note() {
      justNamed = id;
      return true;
    }
    const greeting = [h("h2", "", title), from, termsOf(homework)];
    return firstVisit(greeting, nameForm(info, t("homework.start"), note));
  }

  const current = keeper(signal);
  // A name that is being typed stays, however many others begin meanwhile.
  const mine = (/** @type {Challenge} */ one) => JSON.stringify({ ...one, attempt_count: 0 });
  current.keep(
    () => /** @type {Promise<Challenge>} */ (get(`challenges/${id}`)),
    (now) => mine(now) === mine(homework) || showAgain(),
  );
  const missed = [h("p", "callout", t("homework.missed")), !currentPlayer() && signInButton()];
  const content = name
    ? standing(homework, name)
    : [from, termsOf(homework), closed ? missed : startForm(id)];
  return page(
    { title },
    current.notice,
    h("section", "card stack centred", content),
    tries?.length
      ? [h("h2", "", t("homework.yourWords")), h("ol", "list card", tries.map(tried))]
      : null,
  );
}

/** @param {string} id */
function startForm(id) {
  const name = field(
    t("homework.yourName"),
    { name: "name", limit: "name", required: true, dir: "auto", value: currentPlayer()?.name },
    t("homework.yourNameHint"),
  );
  const node = form(name, t("homework.start"), ({ name }) => goWhenAnswered(nextWord(id, name)));
  // A form is sent only once it is on the page.
  if (justNamed === id) setTimeout(() => node.isConnected && node.requestSubmit());
  justNamed = "";
  return node;
}

/** @type {(homework: Challenge, name: string) => Child} */
function standing(homework, name) {
  const { id, game, done, word_count, closed } = homework;
  const tries = homework.tries ?? [];
  const solved = tries.filter(({ status }) => status === "solved").length;
  const finished = done === word_count;
  // A word that was begun in time can still be finished.
  const open = !finished && (!closed || !tries.some((one) => one.game === game));
  const carryOn = button(
    t("challenge.carryOn"),
    () => goWhenAnswered(nextWord(id)),
    "button primary",
  );
  return [
    h("h2", "", finished ? t("homework.allDone") : closingOf(homework)),
    done > 0 && h("p", "lead", t("homework.youSolved", { solved, count: done })),
    progress(done, word_count),
    open && carryOn,
    h("small", "", t("homework.knownAs", { name: isolated(name) })),
  ];
}

/** @param {Try} one */
function tried(one) {
  const solved = one.status === "solved";
  const outcome = solved
    ? t("board.solvedInGuesses", { count: one.guesses })
    : t(one.status === "resigned" ? "board.gaveUp" : "board.notSolved");
  const word = h("strong", { translate: "no" }, h("bdi", "", one.answer_spelling));
  return h(
    "li",
    "spread",
    h("span", solved ? "lamp on" : "lamp", icon(solved ? "check" : "close")),
    h("div", "caption", word, clueOf(one), h("small", "", outcome)),
  );
}
