/** One HTTP request to the server, with its answer read or its refusal thrown. */

import { t } from "../text/catalogue.js";
import { withBotNames } from "../text/house-bots.js";
import { exchange } from "./exchange.js";
import { Refusal } from "./refusal.js";

const NO_CONTENT = 204;

/**
 * @template Answer
 * @param {string} method
 * @param {string} route after `/v1/`
 * @param {import("./exchange.js").Options} [options]
 * @returns {Promise<Answer>} its JSON, or a `File` if it is a download
 */
export async function request(method, route, options = {}) {
  let response;
  let answer;
  try {
    response = await exchange(method, route, options);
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
