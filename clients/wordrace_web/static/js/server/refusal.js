/** The server said no, or could not be reached. `message` is fit to show a player. */
export class Refusal extends Error {
  /** @param {{code?: string, detail?: string, retry_after?: number}} problem */
  constructor({ code = "unavailable", detail = "Can't reach the server", retry_after = 0 } = {}) {
    super(detail);
    this.code = code;
    this.retryAfter = retry_after;
  }

  /** Whether the same request may succeed later. */
  get passing() {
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
