/** The REST routes. */

import { currentPlayer, revoke } from "./identity.js";
import { asRefusal } from "./refusal.js";
import { request } from "./request.js";
import { noteServerTime } from "./server-time.js";

/**
 * A request as the current player.
 * @template Answer
 * @param {string} method
 * @param {string} route after `/v1/`
 * @param {object} [body] sent as JSON, unless it is a file
 * @returns {Promise<Answer>}
 */
export async function call(method, route, body) {
  const token = currentPlayer()?.token;
  try {
    return await request(method, route, { token, body });
  } catch (error) {
    if (asRefusal(error).code === "unauthorized") revoke(token);
    throw error;
  }
}

/**
 * @template Answer
 * @param {string} route
 * @returns {Promise<Answer>}
 */
export function get(route) {
  return call("GET", route);
}

export async function serverInfo() {
  /** @type {ServerInfo} */
  const info = await get("info");
  noteServerTime(info.now);
  return info;
}

/**
 * @param {object} settings
 * @returns {Promise<string>} the new game's path
 */
export async function createGame(settings) {
  /** @type {View} */
  const view = await call("POST", "games", settings);
  return `g/${view.id}`;
}
