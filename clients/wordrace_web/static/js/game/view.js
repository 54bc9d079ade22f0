/** Finding and ordering the players of a view, for display. Places come from the server. */

import { currentPlayer } from "../server/identity.js";

/** @param {View} view */
export const mySeat = (view) => view.players.find((player) => player.id === view.you);

/** @param {View} view */
export const rivalsOf = (view) => view.players.filter((player) => player.id !== view.you);

/** @param {View} view */
export const winnerOf = (view) => view.players.find((player) => player.id === view.winner);

/** @param {View} view */
export const isHost = (view) => view.host === currentPlayer()?.id;

/**
 * Those with a place, then other solvers, then the open boards that look furthest on.
 * @param {PlayerView[]} players
 */
export function leadersFirst(players) {
  const last = Number.MAX_SAFE_INTEGER;
  return [...players].sort(
    (a, b) => (a.place ?? last) - (b.place ?? last) || promise(b) - promise(a),
  );
}

/** @param {PlayerView} player */
function promise({ status, rows }) {
  if (status !== "playing") return status === "solved" ? 1000 - rows.length : -1;
  const found = (/** @type {string} */ marks) =>
    marks.replaceAll("B", "").replaceAll("G", "YY").length;
  return Math.max(0, ...rows.map(({ marks }) => (marks === null ? rows.length : found(marks))));
}
