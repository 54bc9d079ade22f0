/** What a match says: about the viewer's part in it, what it waits for, and how it went. */

import { inTab } from "../browser/storage.js";
import { can, isHost, isOver } from "../game/view.js";
import { currentPlayer } from "../server/identity.js";
import { secondsUntil } from "../server/server-time.js";
import { count, dotted, isolated, matchTitle, ordinal } from "../text/wording.js";
import { leaders, MOST_NAMES, members, myRow, namesOf } from "./view.js";

const SHARED_ROWS = 10;

/**
 * What this tab has seen of a match: the round in which its player was first a member, who hosts,
 * and the round in which they took over. A view cannot tell a latecomer from somebody who slept.
 * @param {MatchView} match
 */
function memory({ id, you, host, round }) {
  const key = `match:${id}:${currentPlayer()?.id}`;
  const seen = /** @type {{host: string, joined?: number, handedOver?: number}} */ (
    inTab.read(key) ?? { host }
  );
  if (you) seen.joined ??= round;
  if (seen.host !== host) Object.assign(seen, { host, handedOver: round });
  inTab.write(key, seen);
  return seen;
}

/**
 * Why the viewer does not play, and whether they have become the host. Often there is nothing.
 * @param {Scene} scene
 */
export function myPart({ match, round }) {
  const { joined, handedOver } = memory(match);
  const promoted = handedOver === match.round && isHost(match) && !isOver(match);
  const told = [whyWatching(match, round, joined), promoted && "You are now the host."];
  return told.filter(Boolean).join(" ");
}

/** @type {(match: MatchView, round: View | null, joined: number | undefined) => string} */
function whyWatching(match, round, joined = match.round) {
  const me = myRow(match);
  if (isOver(match)) return "";
  if (match.kicked) return "The host has removed you from this match. You can still watch.";
  if (me?.out) return `You are out, in ${ordinal(me.place)} place. You can keep watching.`;
  if (me && round && !round.you) {
    if (joined < match.round)
      return `You were away when round ${match.round} began. You play the next one.`;
    return match.status !== "playing"
      ? ""
      : match.round === match.rounds
        ? "The last round began without you, so you are watching."
        : "This round began without you. You play the next one.";
  }
  if (me || isHost(match)) return "";
  if (can(match, "join")) return "You are watching.";
  if (match.scoring === "knockout" && match.round)
    return "This knockout has begun, so you can only watch.";
  return match.locked
    ? "The host has locked this match, so you can only watch."
    : "Every seat is taken, so you can only watch.";
}

/**
 * What stands between now and the next round.
 * @param {MatchView} match
 */
export function waitingFor(match) {
  const next = `Round ${match.round + 1}`;
  if (match.next_at !== null) return `${next} begins in ${secondsUntil(match.next_at)} s.`;
  if (members(match).filter((row) => !row.away).length < 2) return "Waiting for somebody to race…";
  if (match.waiting_for.length) return `Waiting for ${namesOf(match, match.waiting_for)}.`;
  return can(match, "next") ? `${next} begins when you say.` : "Waiting for the host to begin.";
}

/**
 * @param {MatchView} match
 * @param {View} round one that has finished
 */
export function roundVerdict(match, { outcome }) {
  if (!outcome || outcome.kind === "unsolved") return "Nobody solved it.";
  return winners(match, outcome.first, "the round");
}

/** @param {MatchView} match one that has finished */
export function matchVerdict(match) {
  const first = leaders(match);
  if (!first[0]?.points && match.scoring !== "knockout") return "Nobody scored.";
  const ids = first.map(({ id }) => id);
  return winners(match, ids, match.scoring === "knockout" ? "the knockout" : "the match");
}

/** @type {(match: MatchView, ids: string[], prize: string) => string} */
function winners(match, ids, prize) {
  const mine = ids.includes(match.you ?? "");
  const crowd = mine ? `you and ${ids.length - 1} others` : `${ids.length} players`;
  const names = ids.length > MOST_NAMES ? crowd : namesOf(match, ids);
  const verb = ids.length > 1 ? "share" : mine ? "win" : "wins";
  return `${mine ? names.replace("you", "You") : names} ${verb} ${prize}!`;
}

/** @type {(match: MatchView, row: Standing) => string} */
export function scoreOf({ scoring }, { points }) {
  return count(points, { wins: "win", knockout: "round" }[scoring] ?? "point");
}

/**
 * "You're 2nd, 7 points", or how a knockout stands.
 * @param {MatchView} match
 */
export function myStanding(match) {
  const me = myRow(match);
  if (match.scoring === "knockout" && !isOver(match)) {
    const left = match.standings.filter((row) => !row.out).length;
    return `${left} of ${match.standings.length} still in`;
  }
  if (!me) return "";
  const joint = match.standings.some((row) => row !== me && row.place === me.place);
  const score = match.scoring === "knockout" ? "" : `, ${scoreOf(match, me)}`;
  return `${isOver(match) ? "You came" : "You're"} ${joint ? "joint " : ""}${ordinal(me.place)}${score}`;
}

/**
 * The top of the table, with every joint leader and the viewer's own row.
 * @param {MatchView} match
 */
export function shareText(match) {
  const rows = match.standings
    .filter((row, index) => index < SHARED_ROWS || row.place === 1 || row.id === match.you)
    .map((row) => {
      const medal = row.points > 0 && ["🥇", "🥈", "🥉"][row.place - 1];
      return `${medal || `${row.place}.`} ${isolated(row.name)}: ${scoreOf(match, row)}`;
    });
  const more = match.standings.length - rows.length;
  const title = dotted("Wordrace", matchTitle(match), count(match.round, "round"));
  return [title, "", ...rows, ...(more ? [`and ${more} more`] : [])].join("\n");
}
