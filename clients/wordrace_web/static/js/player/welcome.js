/** A first visit: a name, and the rules. */

import { stillBoard } from "../boards/board.js";
import { howToPlay } from "../boards/how-to-play.js";
import { h } from "../browser/dom.js";
import { serverInfo } from "../server/rest.js";
import { card, wordmark } from "../widgets/layout.js";
import { nameForm, signInButton } from "./sign-in.js";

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
    card("How to play", howToPlay()),
    h("div", "actions", alternative, signInButton()),
  );
}
