/** Reading the view of a game or a match. */

import { currentPlayer } from "./identity.js";

/** @param {View} view */
export const mySeat = (view) => view.players.find((player) => player.id === view.you);

/** @param {View} view */
export const rivalsOf = (view) => view.players.filter((player) => player.id !== view.you);

/** @param {View} view */
export const winnerOf = (view) => view.players.find((player) => player.id === view.winner);

/** @param {View} view whether a race has gone on, or will, in another game */
export const isRematched = ({ settings, rematch_status }) =>
  settings.mode === "race" && (rematch_status ?? "cancelled") !== "cancelled";

/** @param {MatchView} match */
export const myRow = (match) => match.standings.find((row) => row.id === match.you);

/** @param {Room} room */
export const isMatch = (room) => "standings" in room;

/** @param {Stage} stage */
export const roomOf = (stage) => (stage.match ? stage.match : stage.round);

/** @param {Room} room */
export const pathOf = (room) => `${isMatch(room) ? "m" : "g"}/${room.id}`;

/** @type {(room: Room) => Member[]} */
export const rowsOf = (room) => (isMatch(room) ? room.standings : room.players);

/**
 * Those who have not left.
 * @type {((match: MatchView) => Standing[]) & ((room: Room) => Member[])}
 */
export const members = (room) => /** @type {any[]} */ (rowsOf(room).filter((row) => !row.left));

/** @param {Room} room */
export const isHost = (room) => room.host === currentPlayer()?.id;

/** @type {(room: Room, action: Room["actions"][number]) => boolean} */
export const can = (room, action) => /** @type {string[]} */ (room.actions).includes(action);

/** @param {Room} room */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";
