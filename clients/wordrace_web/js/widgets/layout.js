/** The frame of a screen, and small pieces that many screens share. */

import { h, redraw } from "../browser/dom.js";
import { currentPlayer } from "../server/identity.js";
import { t } from "../text/catalogue.js";
import { puzzleDate } from "../text/wording.js";
import { link } from "./controls.js";
import { icon } from "./icons.js";

/**
 * @param {Child} title
 * @param {Child} [tools]
 * @param {string} [back] where the arrow leads
 */
export function topBar(title, tools, back = "") {
  const arrow = link(icon("back"), back, "round");
  const label = back.startsWith("g/") ? t("navigation.backToGame") : t("navigation.back");
  arrow.setAttribute("aria-label", back ? label : t("navigation.home"));
  return h("header", "bar", arrow, h("h1", "", title), tools);
}

/**
 * A title for the top bar, with the date below it if the game is a daily puzzle.
 * @param {string} title
 * @param {View} view
 */
export function dated(title, { settings: { number } }) {
  return number === null ? title : [title, " ", h("small", "", puzzleDate(number))];
}

/**
 * A screen that scrolls.
 * @param {{title: Child, tools?: Child, back?: string, wide?: boolean}} frame
 * @param {Child[]} content
 */
export function page({ title, tools, back, wide }, ...content) {
  return h(
    "div",
    wide ? "page wide" : "page",
    topBar(title, tools, back),
    h("main", "stack", content),
  );
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  return h("section", "card stack", h("h2", "", title), content);
}

/** @type {(title: string, ...notes: Child[]) => HTMLElement} */
export const caption = (title, ...notes) =>
  h(
    "span",
    "caption",
    h("strong", "", title),
    notes.map((note) => h("small", "", note)),
  );

export function wordmark() {
  return h("h1", { class: "wordmark", translate: "no" }, "Word", h("span", "", "race"));
}

/** @param {{id: string, name: string, bot?: boolean}} player */
export function nameTag({ id, name, bot }) {
  const tag = id === currentPlayer()?.id ? t("nameTag.you") : bot && t("nameTag.bot");
  return h("span", "name", h("bdi", "", name), tag && [" ", h("span", "tag", tag)]);
}

/** @param {HTMLElement} node a piece that never changes */
export const still = (node) => ({ node, update() {} });

/**
 * A piece that is drawn again whenever what `pick` takes from the scene has changed.
 * @template State
 * @template [Source=Scene]
 * @param {string} classes
 * @param {(scene: Source) => State} pick
 * @param {(state: State, scene: Source) => Child} draw
 * @returns {Live<Source>}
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
 * @template [Source=Scene]
 * @param {(use: (piece: Live<Source>) => HTMLElement) => HTMLElement} layOut
 * @returns {Live<Source>}
 */
export function assembled(layOut) {
  /** @type {Live<Source>[]} */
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
