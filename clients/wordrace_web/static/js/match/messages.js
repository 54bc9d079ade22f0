/** What a match says: about the viewer's part in it, what it waits for, and how it went. */

import { inTab } from "../browser/storage.js";
import { can, isHost, isOver } from "../game/view.js";
import { currentPlayer } from "../server/identity.js";
import { secondsUntil } from "../server/server-time.js";
import { ordinal, t } from "../text/catalogue.js";
import { dotted, isolated, matchTitle } from "../text/wording.js";
import { leaders, MOST_NAMES, members, myRow, namesOf } from "./view.js";

const SHARED_ROWS = 10;
const VERDICTS = {
  round: {
    youWin: "match.roundYouWin",
    wins: "match.roundPlayerWins",
    youShare: "match.roundYouAndOthersShare",
    share: "match.roundPlayersShare",
  },
  match: {
    youWin: "match.matchYouWin",
    wins: "match.matchPlayerWins",
    youShare: "match.matchYouAndOthersShare",
    share: "match.matchPlayersShare",
  },
  knockout: {
    youWin: "match.knockoutYouWin",
    wins: "match.knockoutPlayerWins",
    youShare: "match.knockoutYouAndOthersShare",
    share: "match.knockoutPlayersShare",
  },
};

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
  const told = [whyWatching(match, round, joined), promoted && t("match.nowHost")];
  return told.filter(Boolean).join(" ");
}

/** @type {(match: MatchView, round: View | null, joined: number | undefined) => string} */
function whyWatching(match, round, joined = match.round) {
  const me = myRow(match);
  if (isOver(match)) return "";
  if (match.kicked) return t("match.kicked");
  if (me?.out) return t("match.knockedOut", { place: ordinal(me.place) });
  if (me && round && !round.you) {
    if (joined < match.round) return t("match.wasAway", { round: match.round });
    return match.status !== "playing"
      ? ""
      : match.round === match.rounds
        ? t("match.missedLastRound")
        : t("match.missedRound");
  }
  if (me || isHost(match)) return "";
  if (can(match, "join")) return t("match.watching");
  if (match.scoring === "knockout" && match.round) return t("match.knockoutBegun");
  return match.locked ? t("match.lockedOut") : t("match.full");
}

/**
 * What stands between now and the next round.
 * @param {MatchView} match
 */
export function waitingFor(match) {
  const round = match.round + 1;
  if (match.needs_owner) return t("refusal.private_dictionary");
  if (match.next_at !== null)
    return t("match.roundBeginsIn", { round, seconds: secondsUntil(match.next_at) });
  if (members(match).filter((row) => !row.away).length < 2) return t("match.waitingForRival");
  const names = namesOf(match, match.waiting_for, t("match.youAfterWaitingFor"));
  if (names) return t("match.waitingFor", { names });
  return can(match, "next")
    ? t("match.roundBeginsWhenYouSay", { round })
    : t("match.waitingForHost");
}

/**
 * @param {MatchView} match
 * @param {View} round one that has finished
 */
export function roundVerdict(match, { outcome }) {
  if (!outcome || outcome.kind === "unsolved") return t("match.nobodySolved");
  return winners(match, outcome.first, VERDICTS.round);
}

/** @param {MatchView} match one that has finished */
export function matchVerdict(match) {
  const first = leaders(match);
  if (!first[0] || (!first[0].points && match.scoring !== "knockout"))
    return t("match.nobodyScored");
  const ids = first.map(({ id }) => id);
  return winners(match, ids, match.scoring === "knockout" ? VERDICTS.knockout : VERDICTS.match);
}

/** @type {(match: MatchView, ids: string[], verdicts: typeof VERDICTS.round) => string} */
function winners(match, ids, { youWin, wins, youShare, share }) {
  const mine = ids.includes(match.you ?? "");
  const crowd = mine
    ? t("match.youAndOthers", { count: ids.length - 1 })
    : t("match.playerCount", { count: ids.length });
  const names =
    ids.length > MOST_NAMES ? crowd : namesOf(match, ids, t("match.youBeginningSentence"));
  return t(ids.length > 1 ? (mine ? youShare : share) : mine ? youWin : wins, { names });
}

/** @type {(match: MatchView, row: Standing) => string} */
export function scoreOf({ scoring }, { points: count }) {
  if (scoring === "knockout") return t("match.roundCount", { count });
  return scoring === "wins" ? t("match.winCount", { count }) : t("match.pointCount", { count });
}

/**
 * "You're 2nd, 7 points", or how a knockout stands.
 * @param {MatchView} match
 */
export function myStanding(match) {
  const me = myRow(match);
  if (match.scoring === "knockout" && !isOver(match)) {
    const count = match.standings.filter((row) => !row.out).length;
    return t("match.stillIn", { count, total: match.standings.length });
  }
  if (!me) return "";
  const joint = match.standings.some((row) => row !== me && row.place === me.place);
  const values = { place: ordinal(me.place), score: scoreOf(match, me) };
  if (match.scoring === "knockout")
    return joint ? t("match.youCameJoint", values) : t("match.youCame", values);
  if (isOver(match))
    return joint ? t("match.youCameJointWithScore", values) : t("match.youCameWithScore", values);
  return joint ? t("match.youAreJointWithScore", values) : t("match.youAreWithScore", values);
}

/**
 * The top of the table, with every joint leader and the viewer's own row.
 * @param {MatchView} match
 */
export function shareText(match) {
  const placed = match.standings.filter((row) => !row.kicked);
  const rows = placed
    .filter((row, index) => index < SHARED_ROWS || row.place === 1 || row.id === match.you)
    .map((row) => {
      const medal = row.points > 0 && ["🥇", "🥈", "🥉"][row.place - 1];
      return `${medal || `${row.place}.`} ${isolated(row.name)}: ${scoreOf(match, row)}`;
    });
  const more = placed.length - rows.length;
  const title = dotted(
    "Wordrace",
    isolated(matchTitle(match)),
    t("match.roundCount", { count: match.round }),
  );
  return [title, "", ...rows, ...(more ? [t("match.morePlayers", { count: more })] : [])].join(
    "\n",
  );
}
