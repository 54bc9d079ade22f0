/** The pieces that a match's screens are put together from. Each keeps itself up to date. */

import { answerTiles } from "../boards/board.js";
import { leadersFirst } from "../boards/leaders.js";
import { standings } from "../boards/standings.js";
import { h, redraw, setText } from "../browser/dom.js";
import { isOver } from "../game/view.js";
import { tick } from "../server/server-time.js";
import { t } from "../text/catalogue.js";
import { answerInCapitals } from "../text/spelling.js";
import { isolated } from "../text/wording.js";
import { controlState, controls } from "./actions.js";
import { myPart, waitingFor } from "./messages.js";
import { matchChips, SCORING } from "./settings.js";

/**
 * A piece that is drawn again whenever what `pick` takes from the scene has changed.
 * @template State
 * @param {string} classes
 * @param {(scene: Scene) => State} pick
 * @param {(state: State, scene: Scene) => Child} draw
 * @returns {Live<Scene>}
 */
export function panel(classes, pick, draw) {
  const node = h("div", classes);
  return {
    node,
    update(scene) {
      const state = pick(scene);
      redraw(node, state, () => draw(state, scene));
    },
  };
}

/**
 * Puts live pieces into a layout, and passes each scene on to them.
 * @param {(use: (piece: Live<Scene>) => HTMLElement) => HTMLElement} layOut
 * @returns {Live<Scene>}
 */
export function assembled(layOut) {
  /** @type {Live<Scene>[]} */
  const pieces = [];
  const node = layOut((piece) => {
    pieces.push(piece);
    return piece.node;
  });
  return {
    node,
    update(scene) {
      for (const piece of pieces) piece.update(scene);
    },
  };
}

/** @type {(signal: AbortSignal, ...places: Parameters<typeof controls>[0][]) => Live<Scene>} */
export const controlRow = (signal, ...places) =>
  panel(
    "actions",
    ({ match }) => controlState(match),
    (_, { match }) => places.map((place) => controls(place, match, signal)),
  );

export const myPartNote = () =>
  panel("stack", myPart, (words) => words && h("p", "callout part", words));

/** Only whoever gave the words is told which one it was. */
export const unlistedNote = () =>
  panel(
    "stack",
    ({ match }) => !isOver(match) && match.unlisted,
    (word) => word && h("p", "callout", t("match.unlistedWord", { word: isolated(word) })),
  );

export const rulesInBrief = () =>
  panel(
    "stack tight centred",
    ({ match }) => controlState(match),
    (_, { match }) => [matchChips(match), h("small", "", SCORING[match.scoring]?.[1])],
  );

/** The round that has just been counted. While one is played, that is the one before it. */
export const countedRound = (/** @type {Scene} */ { match, last }) =>
  last?.round === match.round - (match.status === "playing" ? 1 : 0) ? last : null;

/** @param {Scene} scene the counted round's word in capitals, to stand in a sentence */
export function countedWord(scene) {
  const round = countedRound(scene);
  return round?.answer ? isolated(answerInCapitals(round)) : "";
}

export const lastWord = () =>
  panel(
    "stack",
    (scene) => countedRound(scene)?.answer,
    (word, scene) => {
      const round = countedRound(scene);
      return word && round && answerTiles(round);
    },
  );

export const lastBoards = () =>
  panel(
    "stack tight boards",
    (scene) => countedRound(scene)?.id,
    (_, scene) => {
      const round = countedRound(scene);
      if (!round) return null;
      const { players, player_count: total, outcome } = round;
      return [
        standings(leadersFirst(players), round, outcome?.kind !== "unsolved"),
        players.length < total &&
          h("small", "centred", t("match.boardsShown", { shown: players.length, count: total })),
      ];
    },
  );

/**
 * Who or what the next round waits for, and the way to begin it.
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
export function dock(signal) {
  const waiting = h("p", "centred waiting figures");
  const actions = controlRow(signal, "dock");
  /** @type {MatchView | undefined} */
  let match;
  const draw = () => match && setText(waiting, isOver(match) ? "" : waitingFor(match));
  tick(signal, draw);
  return {
    node: h("div", "dock stack tight", waiting, actions.node),
    update(scene) {
      match = scene.match;
      draw();
      actions.update(scene);
    },
  };
}
