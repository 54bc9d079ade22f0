/** What a match says about how it stands, and how it went. */

import { hasScores, MOST_NAMES, namesOf, scoreOf } from "../lobby/messages.js";
import { teamName } from "../lobby/teams.js";
import { isOver, myRow } from "../server/view.js";
import { list, ordinal, t } from "../text/catalogue.js";
import { chatMessage, chatText } from "../text/chat.js";
import { dotted, matchTitle } from "../text/wording.js";

const SHARED_ROWS = 10;
const TEAM_MARKS = ["🔴", "🔵", "🟢", "🟡", "🟣", "🟠", "🩷", "⚪"];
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
 * @param {MatchView} match
 * @param {View} round one that has finished
 */
export function roundVerdict(match, { outcome }) {
  if (outcome?.kind !== "won" && outcome?.kind !== "drawn") return t("match.nobodySolved");
  return winners(match, outcome.first, VERDICTS.round);
}

/** @param {MatchView} match one that has finished */
export function matchVerdict(match) {
  const teams = match.teams.filter(({ place, points }) => place === 1 && points);
  const names = list(teams.map(({ team }) => teamName(team)));
  if (teams.length) return t("team.wins", { names, count: teams.length });
  const first = match.standings.filter((row) => row.place === 1 && !row.kicked);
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

/** @param {MatchView} match */
export const myTeam = (match) => match.teams.find(({ team }) => team === myRow(match)?.team);

/** @param {MatchView} match */
export function myTeamStanding(match) {
  const row = myTeam(match);
  if (!row) return "";
  const facts = hasScores(match) ? [ordinal(row.place), scoreOf(match, row)] : [];
  return dotted(t("team.yours", { team: teamName(row.team) }), ...facts);
}

/** @param {MatchView} match why a knockout's first place is shared, or how soon it would be */
export function tieNote(match) {
  const count = match.rounds_to_tie;
  if (!isOver(match)) return count ? t("match.tieComing", { count }) : "";
  const first = match.standings.filter((row) => row.place === 1 && !row.kicked);
  if (match.scoring !== "knockout" || first.length < 2) return "";
  return count === 0 ? t("match.tiedByStalemate") : t("match.tiedAtTheEnd");
}

/**
 * The teams, and the top of the table with every joint leader and the viewer's own row.
 * @param {MatchView} match
 */
export function shareText(match) {
  const placed = match.standings.filter((row) => !row.kicked);
  /** @type {(row: Standing | TeamStanding, name: string) => string} */
  const line = (row, name) => {
    const medal = row.points > 0 && ["🥇", "🥈", "🥉"][row.place - 1];
    return `${medal || ordinal(row.place)} ${name}: ${scoreOf(match, row)}`;
  };
  const teams = match.teams.map((row) =>
    line(row, `${TEAM_MARKS[row.team - 1]} ${teamName(row.team)}`),
  );
  const rows = placed
    .filter((row, index) => index < SHARED_ROWS || row.place === 1 || row.id === match.you)
    .map((row) => line(row, chatText(row.name) + (row.team ? ` (${teamName(row.team)})` : "")));
  const title = dotted(
    "Wordrace",
    chatText(matchTitle(match)),
    t("match.roundCount", { count: match.round }),
  );
  const before = teams.length ? [title, "", ...teams, ""] : [title, ""];
  return chatMessage(before, rows, [], placed.length);
}
