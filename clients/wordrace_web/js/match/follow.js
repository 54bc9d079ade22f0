/** Following a match together with its rounds, which the server pushes unasked. */

import { replaceWith, urlOf } from "../browser/navigation.js";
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

// Long enough to read a final table, for somebody who is then taken on to the next match.
const FINAL_TABLE_MS = 6000;

/**
 * A link leads to the latest match of those that followed it, even after its own has expired.
 * @param {Visit} visit
 * @returns {Promise<MatchView>}
 */
async function latestMatch({ id, part, signal }) {
  try {
    /** @type {MatchView} */
    const match = await get(`matches/${id}`);
    if (part === "result" || !match.again) return match;
  } catch (error) {
    if (part === "result" || asRefusal(error).code !== "not_found") throw error;
  }
  const { current } = /** @type {Destination} */ (await get(`codes/${id}`));
  const match = await get(`matches/${current ?? id}`);
  if (!signal.aborted) history.replaceState(null, "", urlOf(samePlaceIn(match.id)));
  return match;
}

/** @param {string} id another match, to be watched, projected or joined as this one is */
const samePlaceIn = (id) => `m/${id}${location.search}${location.hash.replace("#result", "")}`;

/**
 * Takes an onlooker on to the next match. Pass it every view.
 * @param {MatchView} first whoever opens a table that has a next match already has come to read it
 * @param {AbortSignal} signal
 * @returns {(match: MatchView) => void}
 */
export function tagAlong(first, signal) {
  let settled = Boolean(first.again);
  return ({ again }) => {
    if (settled || !again) return;
    settled = true;
    setTimeout(() => signal.aborted || replaceWith(samePlaceIn(again)), FINAL_TABLE_MS);
  };
}

/**
 * @param {Visit} visit
 * @returns {Promise<Scene>}
 */
export async function loadMatch(visit) {
  const match = await latestMatch(visit).then(asMatch);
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
  let offline = false;
  const tell = () =>
    listener({ match, round: newest?.id === match.game ? newest : null, last, offline });
  const lose = () => {
    offline = true;
    tell();
  };
  on("lost", lose, { signal });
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
    offline = false;
    tell();
  });
}
