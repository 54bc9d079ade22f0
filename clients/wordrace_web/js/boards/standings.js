/** Finished boards side by side, letters and all. */

import { h } from "../browser/dom.js";
import { ordinal, t } from "../text/catalogue.js";
import { boardInWords, duration } from "../text/wording.js";
import { nameTag } from "../widgets/layout.js";
import { stillBoard } from "./board.js";

/**
 * @param {(Attempt | PlayerView)[]} boards best first
 * @param {Worded} game
 * @param {boolean} [medals]
 */
export function standings(boards, game, medals = false) {
  const { length } = game.settings;
  const cards = boards.map((board) => {
    const { status, rows } = board;
    const place = "place" in board && board.place;
    const ms = rows.at(-1)?.ms ?? null;
    const time = status === "solved" && ms !== null && ` · ${duration(ms)}`;
    const medal =
      place && medals ? h("b", place === 1 ? "place first" : "place", ordinal(place)) : null;
    const caption = h(
      "div",
      "caption",
      h("div", "spread", nameTag(board), medal),
      h("small", "", boardInWords(board), time),
    );
    return h("li", "card", caption, stillBoard(rows, length, game));
  });
  return h(
    "ol",
    { class: length > 8 ? "standings long" : "standings", "aria-label": t("board.allBoards") },
    cards,
  );
}
