/** How to play, in a few lines. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { tiles } from "../text/spelling.js";
import { iconButton } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { stillBoard } from "./board.js";

/** @type {[mark: string, meaning: string][]} */
const LEGEND = [
  ["G", t("help.square")],
  ["Y", t("help.circle")],
  ["B", t("help.slash")],
];

export function howToPlay() {
  const example = tiles(t("help.anyHarmlessThreeLetterWord"));
  return [
    h("p", "", t("help.goal")),
    h(
      "ul",
      "legend",
      LEGEND.map(([marks, meaning], at) =>
        h("li", "", stillBoard([{ word: example[at] ?? "", marks }], 1), meaning),
      ),
    ),
    h("p", "", t("help.blanks")),
    h("p", "", t("help.race")),
  ];
}

/** @param {Child} [more] */
export function helpButton(more) {
  return iconButton("help", t("help.title"), () => openDialog(t("help.title"), howToPlay(), more));
}
