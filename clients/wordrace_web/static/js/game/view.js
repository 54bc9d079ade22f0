/** Reading a view. */

import { currentPlayer } from "../server/identity.js";

/** @param {View} view */
export const mySeat = (view) => view.players.find((player) => player.id === view.you);

/** @param {View} view */
export const rivalsOf = (view) => view.players.filter((player) => player.id !== view.you);

/** @param {View} view */
export const winnerOf = (view) => view.players.find((player) => player.id === view.winner);

/** @param {View | MatchView} view */
export const isHost = (view) => view.host === currentPlayer()?.id;

/** @type {(view: View | MatchView, action: string) => boolean} */
export const can = (view, action) => view.actions.includes(action);

/** @param {View} view */
export const isRematched = ({ settings, rematch }) => settings.mode === "race" && rematch !== null;

/** @param {View | MatchView} view */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";
