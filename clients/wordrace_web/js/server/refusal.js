/** Refusals, worded in the page's language from their `reason` and `params`. */

import { canSay, language, list, ordinal, t } from "../text/catalogue.js";

/**
 * By name, the parameters that are not shown as they come.
 * @type {Record<string, (value: any) => string>}
 */
const SHOWN = {
  place: ordinal,
  language: (code) => new Intl.DisplayNames(language, { type: "language" }).of(code) ?? code,
  date: (day) => new Date(day).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" }),
  lengths: (lengths) => list(lengths.map(String), "disjunction"),
  choices: (choices) => list(choices.map(String), "disjunction"),
  // A puzzle's number has no separator for thousands.
  number: String,
  oldest: String,
  today: String,
};

/** The server said no, or could not be reached. Show `message`; decide by `code` or `reason`. */
export class Refusal extends Error {
  /** @param {Partial<Problem>} problem */
  constructor({ code = "unavailable", detail = t("connection.unreachable"), ...more } = {}) {
    super();
    this.code = code;
    this.reason = more.reason ?? code;
    this.params = more.params ?? {};
    this.retryAfter = more.retry_after ?? 0;
    const key = `refusal.${more.reason}`;
    const values = { ...shown(this.params), inTime: inTime(this.retryAfter) };
    this.message = canSay(key, values) ? t(key, values) : detail;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.code === "unavailable" || this.code === "rate_limited";
  }
}

/**
 * Anything but a refusal is a fault in this client, and is thrown on to the console.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {Record<string, any>} params */
function shown(params) {
  const plain = (/** @type {any} */ value) =>
    Array.isArray(value) ? list(value.map(String)) : value;
  return Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name, (SHOWN[name] ?? plain)(value)]),
  );
}

/**
 * "in 40 seconds" or "in 3 minutes", never sooner than the truth.
 * @param {number} seconds
 */
function inTime(seconds) {
  const wait = new Intl.RelativeTimeFormat(language);
  return seconds < 120
    ? wait.format(Math.ceil(seconds), "second")
    : wait.format(Math.ceil(seconds / 60), "minute");
}
