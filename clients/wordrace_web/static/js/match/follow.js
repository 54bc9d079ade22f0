/** Following a match together with its rounds, which the server pushes unasked. */

import { asRefusal } from "../server/refusal.js";
import { get } from "../server/rest.js";
import { noteServerTime } from "../server/server-time.js";
import { on } from "../server/socket.js";
import { follow } from "../server/subscriptions.js";
import { t } from "../text/catalogue.js";

/**
 * Puts the server's name for somebody who was kicked into the page's language.
 * @template {{name: string}} Row
 * @param {Row} row
 */
const named = (row) => (row.name === "Removed player" ? { ...row, name: t("match.removed") } : row);
/** @type {(view: View) => View} */
const asRound = (view) => ({ ...view, players: view.players.map(named) });
/** @type {(view: MatchView) => MatchView} */
const asMatch = (view) => ({ ...view, standings: view.standings.map(named) });

/**
 * @param {string} id
 * @returns {Promise<Scene>}
 */
export async function loadMatch(id) {
  const match = await get(`matches/${id}`).then(asMatch);
  noteServerTime(match.now);
  /** @type {View | null} */
  const round = match.game
    ? await get(`games/${match.game}`).then(asRound, (error) => {
        if (asRefusal(error).code === "not_found") return null;
        throw error;
      })
    : null;
  return { match, round, last: round?.status === "finished" ? round : null };
}

/**
 * @param {Scene} first
 * @param {AbortSignal} signal
 * @param {(scene: Scene) => void} listener called with every view of the match or of a round
 */
export function followMatch({ match, round: newest, last }, signal, listener) {
  const tell = () => listener({ match, round: newest?.id === match.game ? newest : null, last });
  on(
    "game",
    (pushed) => {
      if (pushed.game.match !== match.id) return;
      const game = asRound(pushed.game);
      // A round's last view can arrive after the first of the next.
      if (game.round >= (newest?.round ?? 0)) newest = game;
      if (game.status === "finished" && game.round >= (last?.round ?? 0)) last = game;
      tell();
    },
    { signal },
  );
  follow("match", match.id, signal, (next) => {
    match = asMatch(next);
    tell();
  });
}
