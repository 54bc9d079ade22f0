/** A first visit: a name, and the rules. */

import { stillBoard } from "../components/board.js";
import { card, wordmark } from "../components/page.js";
import { rules } from "../components/rules.js";
import { nameForm, signInButton } from "../components/sign-in.js";
import { h } from "../dom.js";
import { serverInfo } from "../rest.js";

const OPENING = [
  { word: "start", marks: "BYGYB" },
  { word: "trace", marks: "GGGGG" },
];

export async function welcomeScreen() {
  const art = h("div", { class: "opening", "aria-hidden": "true" }, stillBoard(OPENING, 5));
  return firstVisit(
    [art, h("p", "lead", "One hidden word. Who gets there first?")],
    nameForm(await serverInfo(), "Let's play"),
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
    h("div", "hero stack centred", wordmark(), greeting),
    h("section", "card stack", entry),
    card("How to play", rules()),
    h("div", "actions", alternative, signInButton()),
  );
}
