/** What a visitor sees who is nobody yet, or nobody any more. */

import { stillBoard } from "../boards/board.js";
import { howToPlay } from "../boards/how-to-play.js";
import { h } from "../browser/dom.js";
import { placeOf, showAgain } from "../browser/navigation.js";
import { dismissSignOut } from "../server/identity.js";
import { get, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button, link } from "../widgets/controls.js";
import { card, wordmark } from "../widgets/layout.js";
import { notice } from "../widgets/notice.js";
import { pageLanguageButton } from "./language-form.js";
import { nameForm, signInButton } from "./sign-in.js";

// Each catalogue has two words that earn these marks.
const OPENING = [
  { word: t("welcome.demoGuess"), marks: "BYGYB" },
  { word: t("welcome.demoAnswer"), marks: "GGGGG" },
];

export async function welcomeScreen() {
  const art = h("div", { class: "opening", "aria-hidden": "true" }, stillBoard(OPENING, 5));
  return firstVisit(
    [art, h("p", "lead", t("welcome.tagline"))],
    nameForm(await serverInfo(), t("welcome.letsPlay")),
  );
}

/**
 * In place of a game or a match, which comes back as soon as its player does.
 * @param {Visit} visit
 */
export async function signedOutScreen({ id }) {
  const kind = placeOf(location.href)?.kind;
  // If the server has lost the record too, there is nothing to go back to, and this says so.
  await get(`${kind === "m" ? "matches" : "games"}/${id}`);
  const why = t(kind === "m" ? "welcome.signedOutOfMatch" : "welcome.signedOutOfGame");
  const afresh = () => {
    dismissSignOut();
    showAgain();
  };
  return notice(
    t("welcome.signedOut"),
    why,
    signInButton("button primary"),
    link(t("welcome.watch"), `${kind}/${id}#watch`),
    button(t("welcome.startAfresh"), afresh),
  );
}

/**
 * @param {Child} greeting
 * @param {Child} entry
 * @param {Child} [alternative]
 */
export function firstVisit(greeting, entry, alternative) {
  return h(
    "main",
    "page stack",
    h("div", "hero stack centred", pageLanguageButton(), wordmark(), greeting),
    h("section", "card stack", entry),
    card(t("welcome.howToPlay"), howToPlay()),
    h("div", "actions", alternative, signInButton()),
  );
}
