/** The REST routes. */

import { currentPlayer, endsToken, revoke } from "./identity.js";
import { withKey } from "./keys.js";
import { asRefusal } from "./refusal.js";
import { request } from "./request.js";
import { noteServerTime, wakeAfter } from "./server-time.js";

/**
 * A request as the current player.
 * @template Answer
 * @param {string} method
 * @param {string} route after `/v1/`
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {string} [key]
 * @returns {Promise<Answer>}
 */
export async function call(method, route, body, key) {
  const token = currentPlayer()?.token;
  try {
    return await request(method, route, { token, stranger: !token, body, key });
  } catch (error) {
    const refusal = asRefusal(error);
    if (endsToken(refusal)) revoke(token, refusal.reason);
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
  wakeAfter(info.today);
  return info;
}

/**
 * A request that makes one thing, even if its reply is lost and the player presses again.
 * @template Answer
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export function make(route, body) {
  return withKey([route, body], (key) => call("POST", route, body, key));
}

/**
 * @param {string} kind the letter that begins the record's path
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<string>} the new record's path
 */
export async function create(kind, route, body) {
  /** @type {{id: string}} */
  const { id } = await make(route, body);
  return `${kind}/${id}`;
}

/**
 * @param {object} settings
 * @returns {Promise<string>} the new game's path
 */
export const createGame = (settings) => create("g", "games", settings);
