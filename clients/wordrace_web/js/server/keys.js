/** The `Idempotency-Key` of each request that creates something. */

import { inTab } from "../browser/storage.js";
import { asRefusal } from "./refusal.js";

// After this long, the same request is a new wish and not another try.
const KEPT_MS = 600_000;

export const newKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/** @returns {{request: string, key: string, at: number}[]} */
const unanswered = () =>
  /** @type {any[]} */ (inTab.read("unanswered") ?? []).filter(
    ({ at }) => Date.now() - at < KEPT_MS,
  );

/**
 * Until it is answered, the same request has the same key, also after the page is loaded again.
 * @template Answer
 * @param {unknown[]} parts all that tells one request from another
 * @param {(key: string) => Promise<Answer>} send
 */
export async function withKey(parts, send) {
  const request = JSON.stringify(parts);
  const others = () => unanswered().filter((one) => one.request !== request);
  const key = unanswered().find((one) => one.request === request)?.key ?? newKey();
  inTab.write("unanswered", [...others(), { request, key, at: Date.now() }]);
  try {
    const answer = await send(key);
    inTab.write("unanswered", others());
    return answer;
  } catch (error) {
    if (!asRefusal(error).temporary) inTab.write("unanswered", others());
    throw error;
  }
}
