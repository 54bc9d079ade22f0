/** The order in which boards are shown. Places come from the server. */

/**
 * Those with a place, then other solvers, then the open boards that look furthest on.
 * @param {PlayerView[]} players
 */
export function leadersFirst(players) {
  const last = Number.MAX_SAFE_INTEGER;
  return [...players].sort(
    (a, b) => (a.place ?? last) - (b.place ?? last) || progress(b) - progress(a),
  );
}

/** @param {PlayerView} player */
function progress({ status, rows }) {
  if (status !== "playing") return status === "solved" ? 1000 - rows.length : -1;
  const found = (/** @type {string} */ marks) =>
    marks.replaceAll("B", "").replaceAll("G", "YY").length;
  return Math.max(0, ...rows.map(({ marks }) => (marks === null ? rows.length : found(marks))));
}
