/** What a race or a match says about the viewer's part in it, and about what it waits for. */

import { inTab } from "../browser/storage.js";
import { currentPlayer } from "../server/identity.js";
import { secondsUntil } from "../server/server-time.js";
import { can, isHost, isOver, members, myRow, roomOf, rowsOf } from "../server/view.js";
import { ordinal, t } from "../text/catalogue.js";
import { clockFace, isolated, named, sentences } from "../text/wording.js";
import { needsFriends } from "./controls.js";

export const MOST_NAMES = 4;
/** @type {Record<string, string>} */
const WHY_OUT = { unsolved: "match.outUnsolved", cut: "match.outCut", away: "match.outAway" };

/** @param {MatchView} match whether a round has been counted */
export const hasScores = ({ round, status }) => round > (status === "playing" ? 1 : 0);

/**
 * "you, Ada and Bob", or the first few and how many others.
 * @param {Room} room
 * @param {string[]} ids
 * @param {string} [you] the word for the viewer, whose form can depend on the sentence
 */
export function namesOf(room, ids, you = t("match.youInList")) {
  const others = rowsOf(room).filter(({ id }) => ids.includes(id) && id !== room.you);
  const me = room.you && ids.includes(room.you) ? [{ name: you }] : [];
  return named([...me, ...others], MOST_NAMES);
}

/**
 * What this tab has seen: the round in which its player was first a member, who hosts, and the
 * round in which they took over. A view cannot tell a latecomer from somebody who slept.
 * @param {Room} room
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
 * Why the viewer does not play, and who has become the host. Often there is nothing.
 * @param {Stage} stage
 */
export function myPart(stage) {
  const room = roomOf(stage);
  const { joined = room.round, handedOver } = memory(room);
  if (isOver(room)) return "";
  const changed = handedOver === room.round;
  // Above a board there is room only for what concerns its player.
  const news = room.status === "playing" ? changed && isHost(room) : changed || room.stands_in_for;
  return sentences(whyWatching(stage, joined), news && whoHosts(room));
}

/** @param {Room} room */
export function whoHosts(room) {
  if (isHost(room)) return room.stands_in_for ? t("lobby.youStandIn") : t("lobby.nowHost");
  const host = rowsOf(room).find(({ id }) => id === room.host);
  const key = room.stands_in_for ? "lobby.playerStandsIn" : "lobby.playerNowHosts";
  return host ? t(key, { name: isolated(host.name) }) : "";
}

/** @param {MatchView} match why the viewer has gone out of a knockout, if they have */
export function whyOut(match) {
  const me = myRow(match);
  const key = WHY_OUT[me?.out_because ?? ""];
  return me && key ? t(key, { round: me.points + 1 }) : "";
}

/** @param {MatchView} match the survivors whom a knockout waits for, and for how long */
export function heldNote(match) {
  const ids = match.held_for.filter((id) => id !== match.you);
  if (!ids.length || !match.held_until) return "";
  const time = clockFace(secondsUntil(match.held_until));
  return t("match.heldFor", { names: namesOf(match, ids), count: ids.length, time });
}

/** @param {MatchView} match one that is over */
export function askedAgain(match) {
  const ids = match.asked_again.filter((id) => id !== match.you);
  const names = namesOf(match, ids);
  if (names) return t("match.askedAgain", { names, count: ids.length });
  // A host who does not play has no name in the table.
  if (match.again) return t("match.nextIsOpen");
  return (match.you || isHost(match)) && !can(match, "again") ? t("match.againIsNotYours") : "";
}

/** @type {(stage: Stage, joined: number) => string | false} */
function whyWatching(stage, joined) {
  const { match, round } = stage;
  const room = roomOf(stage);
  const me = match && myRow(match);
  if (room.kicked) return t("lobby.kicked");
  if (match && me?.out)
    return sentences(whyOut(match), t("match.knockedOut", { place: ordinal(me.place) }));
  if (me && stage.offline && match.scoring === "knockout" && match.round)
    return t("match.heldForYou");
  if (me && round && !round.you) {
    if (joined < match.round) return t("match.wasAway", { round: match.round });
    const last = match.round === match.rounds;
    return match.status === "playing" && t(last ? "match.missedLastRound" : "match.missedRound");
  }
  if (me || room.you || isHost(room)) return false;
  if (can(room, "join")) return t("lobby.watching");
  if (match?.scoring === "knockout" && match.round) return t("match.knockoutBegun");
  return match?.locked ? t("match.lockedOut") : t("lobby.full");
}

/**
 * What stands between now and the next round.
 * @param {Stage} stage
 */
export function waitingFor(stage) {
  const { match } = stage;
  const room = roomOf(stage);
  const round = room.round + (match ? 1 : 0);
  if (isOver(room)) return match ? askedAgain(match) : "";
  if (match?.needs_owner) return t("refusal.private_dictionary");
  const held = match && heldNote(match);
  if (held) return held;
  if (match?.expected) return t("match.expected", { count: match.expected });
  if (match?.next_at)
    return t("match.roundBeginsIn", { round, seconds: secondsUntil(match.next_at) });
  const here = members(room).filter((row) => !row.away);
  if (here.length < 2) return t("lobby.waitingForRival");
  // "Waiting for you" would urge a host who has only bots to begin without their friends.
  if (needsFriends(room)) return "";
  const late = match?.waiting_for ?? here.filter((row) => !row.ready).map(({ id }) => id);
  const names = namesOf(room, late, t("lobby.youAfterWaitingFor"));
  if (names) return t("lobby.waitingFor", { names });
  return isHost(room) ? t("lobby.beginsWhenYouSay", { round }) : t("lobby.waitingForHost");
}

/** @type {(match: MatchView, row: {points: number}) => string} */
export function scoreOf({ scoring }, { points: count }) {
  if (scoring === "knockout") return t("match.roundCount", { count });
  return scoring === "wins" ? t("match.winCount", { count }) : t("match.pointCount", { count });
}
