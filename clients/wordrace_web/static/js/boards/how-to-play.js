/** How to play, in a few lines. */

import { h } from "../browser/dom.js";
import { iconButton } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { stillBoard } from "./board.js";

/** @type {[letter: string, mark: string, meaning: string][]} */
const LEGEND = [
  ["r", "G", "Square: in the right place"],
  ["a", "Y", "Circle: elsewhere in the word"],
  ["t", "B", "Slash: not in the word"],
];

export function howToPlay() {
  return [
    h(
      "p",
      "",
      "Find the hidden word. Type any word, press Enter, and each letter gives you a clue.",
    ),
    h(
      "ul",
      "legend",
      LEGEND.map(([word, marks, meaning]) =>
        h("li", "", stillBoard([{ word, marks }], 1), meaning),
      ),
    ),
    h(
      "p",
      "",
      "In a race everybody has the same word. You see your rivals' clues, never their letters.",
    ),
  ];
}

/** @param {Child} [more] */
export function helpButton(more) {
  return iconButton("help", "How to play", () => openDialog("How to play", howToPlay(), more));
}
