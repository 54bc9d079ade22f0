/** One HTTP request to the server. */

import { urlOf } from "../browser/navigation.js";
import { t } from "../text/catalogue.js";
import { withBotNames } from "../text/house-bots.js";
import { Refusal } from "./refusal.js";

const NO_CONTENT = 204;
const TIMEOUT_MS = 30_000;
// The results of a whole school take a while to write and to send.
const DOWNLOAD_MS = 300_000;

/**
 * @template Answer
 * @param {string} method
 * @param {string} route after `/v1/`
 * @param {object} [options]
 * @param {string} [options.token]
 * @param {boolean} [options.stranger] to be nobody, even if the host's proxy has signed somebody in
 * @param {object} [options.body] sent as JSON, unless it is a file
 * @param {string} [options.key] with which it is safe to repeat
 * @param {boolean} [options.keepalive] whether it goes on after the page is closed
 * @returns {Promise<Answer>} its JSON, or a `File` if it is a download
 */
export async function request(method, route, { token, stranger, body, key, keepalive } = {}) {
  const headers = new Headers();
  if (key) headers.set("Idempotency-Key", key);
  // Where a proxy signs people in, it may want `Authorization` for itself.
  if (stranger || token?.endsWith(".proxy")) headers.set("wordrace-as", token ?? "stranger");
  else if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
  let response;
  let answer;
  try {
    response = await fetch(urlOf(`v1/${route}`), {
      method,
      headers,
      keepalive,
      redirect: "manual",
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(route.includes("/results.") ? DOWNLOAD_MS : TIMEOUT_MS),
    });
    if (response.status === NO_CONTENT) return /** @type {Answer} */ (null);
    const saveAs = response.headers.get("Content-Disposition");
    answer = saveAs
      ? named(await response.blob(), saveAs)
      : JSON.parse(await response.text(), withBotNames);
  } catch {
    throw new Refusal(response && wantsSignIn(response) ? signInEnded() : {});
  }
  if (response.ok) return answer;
  throw new Refusal(answer);
}

/**
 * The API never redirects, and its own 401 is JSON, so either comes from the host's proxy.
 * @param {Response} response one that is not JSON
 */
const wantsSignIn = (response) => response.type === "opaqueredirect" || response.status === 401;

const signInEnded = () => ({ reason: "sign_in_ended", detail: t("connection.signInEnded") });

/** @type {(content: Blob, disposition: string) => File} */
function named(content, disposition) {
  // The last name that the server gives is the fullest.
  const [, name = ""] = /.*filename(?:="|\*=UTF-8'')([^";]+)/i.exec(disposition) ?? [];
  return new File([content], decodeURIComponent(name), { type: content.type });
}
