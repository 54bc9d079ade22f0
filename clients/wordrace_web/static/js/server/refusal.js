/**
 * By `reason`, the refusals that a browser can explain better than the server.
 * @type {Record<string, (params: Record<string, unknown>) => string>}
 */
const OWN_WORDS = {
  wrong_row: ({ row }) => `Played in another tab or device. You are on row ${row}`,
};

/** The server said no, or could not be reached. Show `message`; decide by `code` or `reason`. */
export class Refusal extends Error {
  /** @param {Partial<Problem>} problem */
  constructor({ code = "unavailable", detail = "Can't reach the server", ...more } = {}) {
    super();
    this.code = code;
    this.reason = more.reason ?? code;
    this.params = more.params ?? {};
    this.retryAfter = more.retry_after ?? 0;
    this.message = OWN_WORDS[this.reason]?.(this.params) ?? detail;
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
