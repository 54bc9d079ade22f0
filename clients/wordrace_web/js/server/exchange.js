/** Sending an HTTP request. The page's first ones are sent before its script has arrived. */

import { urlOf } from "../browser/navigation.js";

const TIMEOUT_MS = 30_000;
// The results of a whole school take a while to write and to send.
const DOWNLOAD_MS = 300_000;

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {boolean} [stranger] to be nobody, even if the host's proxy has signed somebody in
 * @property {object} [body] sent as JSON, unless it is a file
 * @property {string} [key] with which it is safe to repeat
 * @property {boolean} [keepalive] whether it goes on after the page is closed
 */

/** @type {(method: string, route: string, options: Options) => string} */
const nameOf = (method, route, { token, stranger }) =>
  JSON.stringify([method, route, token, stranger]);

/**
 * @param {string} method
 * @param {string} route after `/v1/`
 * @param {Options} options
 */
export function exchange(method, route, options) {
  const name = nameOf(method, route, options);
  const early = window.askedEarly?.get(name);
  window.askedEarly?.delete(name);
  return early ?? send(method, route, options);
}

/**
 * Send a request whose response the same call of `exchange` will take.
 * @type {(method: string, route: string, options: Options) => void}
 */
export function askEarly(method, route, options) {
  const response = send(method, route, options);
  // A failure is for whoever takes it.
  response.catch(() => {});
  window.askedEarly ??= new Map();
  window.askedEarly.set(nameOf(method, route, options), response);
}

/** What the first screen has not taken would be stale for a later one. */
export const dropEarlyAnswers = () => window.askedEarly?.clear();

/** @type {(method: string, route: string, options: Options) => Promise<Response>} */
async function send(method, route, { token, stranger, body, key, keepalive }) {
  const headers = new Headers();
  if (key) headers.set("Idempotency-Key", key);
  // Where a proxy signs people in, it may want `Authorization` for itself.
  if (stranger || token?.endsWith(".proxy")) headers.set("wordrace-as", token ?? "stranger");
  else if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
  // Safari 15 has no `AbortSignal.timeout`.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), route.includes("/results.") ? DOWNLOAD_MS : TIMEOUT_MS);
  return fetch(urlOf(`v1/${route}`), {
    method,
    headers,
    keepalive,
    redirect: "manual",
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: patience.signal,
  });
}
