/** Other people's boards, filling live. */

import { h, redraw, setText } from "../browser/dom.js";
import { ordinal, t } from "../text/catalogue.js";
import { boardInWords } from "../text/wording.js";
import { nameTag } from "../widgets/layout.js";
import { board } from "./board.js";
import { keepFitted } from "./fit-tiles.js";
import { leadersFirst } from "./leaders.js";

const ON_A_WALL = 12;
const BESIDE_A_BOARD = 11;
const ABOVE_A_BOARD = 4;
const RIVAL_ROWS = 6;
// As in game.css.
const roomy = matchMedia("(min-width: 56rem) and (min-height: 34rem)");
const CARD = { sides: 30, top: 72, narrowest: 90 };

/**
 * The rivals of somebody who is playing.
 * @param {Worded} game
 * @param {AbortSignal} signal
 */
export function rivalStrip(game, signal) {
  const list = racerList(game, Math.min(RIVAL_ROWS, game.settings.max_guesses));
  const more = h("p", "more");
  const node = h("section", { class: "rivals", "aria-label": t("board.rivals") }, list.node, more);
  let again = () => {};
  roomy.addEventListener("change", () => again(), { signal });

  /**
   * @param {PlayerView[]} rivals
   * @param {number} total
   * @param {string[]} [danger]
   */
  function draw(rivals, total, danger) {
    again = () => draw(rivals, total, danger);
    const shown = list.draw(rivals, total, roomy.matches ? BESIDE_A_BOARD : ABOVE_A_BOARD, danger);
    node.dataset.crowd = shown > 4 ? "many" : shown > 2 ? "some" : "few";
    setText(more, total > shown ? t("board.moreRivals", { count: total - shown }) : "");
  }
  return { node, draw };
}

/**
 * Every board, or the leaders', as large as the screen allows.
 * @param {Worded} game
 * @param {AbortSignal} signal
 */
export function boardWall(game, signal, height = game.settings.max_guesses) {
  const list = racerList(game, height);
  const node = h("div", "wall", list.node);
  let shown = 1;
  /** @type {Parameters<typeof keepFitted>[1]} */
  const tileSize = (columns, width, room) => {
    const across = (width / columns - CARD.sides) / game.settings.length;
    return columns > shown || width / columns < CARD.narrowest
      ? 0
      : Math.min(110, across, (room / Math.ceil(shown / columns) - CARD.top) / height);
  };
  const arrange = keepFitted(node, tileSize, signal);
  return {
    node,
    /**
     * @param {PlayerView[]} players
     * @param {number} total
     * @param {string[]} [danger]
     */
    draw(players, total = players.length, danger = []) {
      const before = shown;
      shown = list.draw(players, total, innerWidth < 600 ? ON_A_WALL / 2 : ON_A_WALL, danger);
      if (shown !== before) arrange();
      return shown;
    },
  };
}

/**
 * @param {Worded} game
 * @param {number} height
 */
function racerList(game, height) {
  const node = h("ul", "racers");
  /** @type {Map<string, ReturnType<typeof racer>>} */
  const cards = new Map();
  return {
    node,

    /**
     * Seat order while everybody fits, so that no board jumps about; otherwise the leaders.
     * @param {PlayerView[]} players
     * @param {number} total more than `players` when the server sends only the leaders
     * @param {number} room
     * @param {string[]} [danger] those whom a knockout would put out now
     */
    draw(players, total, room, danger = []) {
      const crowded = total > Math.min(room, players.length);
      const shown = crowded ? leadersFirst(players).slice(0, room) : players;
      for (const [id, card] of cards) {
        if (shown.some((player) => player.id === id)) continue;
        card.node.remove();
        cards.delete(id);
      }
      for (const [order, player] of shown.entries()) {
        const card = cards.get(player.id) ?? racer(game, height);
        cards.set(player.id, card);
        if (!card.node.parentNode) node.append(card.node);
        // Moving the element instead would play its flips again.
        card.node.style.order = String(order);
        card.draw(player, danger.includes(player.id));
      }
      return shown.length;
    },
  };
}

/**
 * @param {Worded} game
 * @param {number} height
 */
export function racer(game, height) {
  const grid = board(game.settings.length, height, game);
  const caption = h("div", "caption");
  const node = h("li", "racer", caption, grid.node);
  return {
    node,
    /** @type {(player: PlayerView, inDanger: boolean) => void} */
    draw(player, inDanger) {
      const { name, status, place, online, rows } = player;
      const away = status === "playing" && !online;
      const standing = inDanger
        ? t("board.inDanger")
        : away
          ? t("board.offline")
          : boardInWords(player);
      node.dataset.status = inDanger ? "danger" : away ? "away" : status;
      redraw(caption, [name, standing, place], () => [
        nameTag(player),
        h(
          "small",
          "",
          place !== null && status === "solved" && !inDanger
            ? t("board.placeAndGuesses", { place: ordinal(place), count: rows.length })
            : standing,
        ),
      ]);
      grid.draw(rows);
    },
  };
}
