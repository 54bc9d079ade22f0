/** Sizing tiles to the room that there is. */

import { styled } from "../browser/dom.js";

/**
 * Keeps the CSS variables `--columns` and `--tile` on `area` at the arrangement with the
 * largest tiles. The area's own size must not depend on its content.
 * @param {HTMLElement} area
 * @param {(columns: number, width: number, height: number) => number} tileSize in pixels
 * @param {AbortSignal} signal
 * @returns {() => void} arranges again, for when the content has changed
 */
export function keepFitted(area, tileSize, signal) {
  function arrange() {
    let best = { columns: 1, size: 0 };
    for (let columns = 1; columns <= 12; columns++) {
      const size = Math.floor(tileSize(columns, area.clientWidth, area.clientHeight));
      if (size > best.size) best = { columns, size };
    }
    styled(area, { columns: best.columns, tile: `${best.size}px` });
  }
  const observer = new ResizeObserver(arrange);
  observer.observe(area);
  signal.addEventListener("abort", () => observer.disconnect());
  return arrange;
}
