/** The REST routes. */

import { urlOf } from "../browser/navigation.js";
import { currentPlayer, revoke } from "./identity.js";
import { Refusal } from "./refusal.js";
import { noteServerTime } from "./server-time.js";

const TIMEOUT_MS = 30_000;

/**
 * @template Answer
 * @param {string} method
 * @param {string} route after `/v1/`
 * @param {object} [body] sent as JSON, unless it is a file
 * @returns {Promise<Answer>}
 */
export async function call(method, route, body) {
  // Where a code is exchanged for a token, a 401 is about the code.
  const token = route === "sessions" || route === "players" ? undefined : currentPlayer()?.token;
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
  let response;
  let answer;
  try {
    response = await fetch(urlOf(`v1/${route}`), {
      method,
      headers,
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = await response.json();
  } catch {
    throw new Refusal();
  }
  if (response.ok) return answer;
  if (answer.code === "unauthorized") revoke(token);
  throw new Refusal(answer);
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
