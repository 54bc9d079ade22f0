/** A finished game: who won, the word, and everybody's letters. */

import { answerTiles } from "../boards/board.js";
import { leadersFirst } from "../boards/leaders.js";
import { standings } from "../boards/standings.js";
import { h, redraw, setText } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { announce, notify } from "../browser/notifications.js";
import { myLeagues } from "../league/list.js";
import { currentPlayer } from "../server/identity.js";
import { onDemand } from "../server/on-demand.js";
import { create } from "../server/rest.js";
import { winMessage } from "../text/marks.js";
import { boardInWords, gameTitle, isolated, named, ordinal } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { dated, page } from "../widgets/layout.js";
import { nextPuzzle } from "../widgets/timers.js";
import { controls } from "./actions.js";
import { nextSteps } from "./next-steps.js";
import { discardPending } from "./pending-guesses.js";
import { can, isHost, isRematched, mySeat, winnerOf } from "./view.js";

/**
 * @param {View} first
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @returns {Live}
 */
export function resultScreen(first, info, signal) {
  const { answer, settings, id } = first;
  const [headline, detail] = verdict(first);
  const daily = settings.mode === "daily";
  const steps = h("div", "stack tight");
  const rating = h("p", { role: "status" });
  let rematch = first.rematch;
  discardPending(first);
  announce([headline, detail, answer && `The word was ${answer}.`].filter(Boolean).join(" "));

  const challenge = () => goWhenAnswered(create("c", "challenges", { game: id }));
  const extras = [
    currentPlayer() && button([icon("send"), "Challenge"], challenge, ""),
    daily && first.you && button([icon("again"), "Reset"], () => resetPuzzle(settings.number), ""),
  ];
  const node = page(
    { title: dated(`${gameTitle(first)}: result`, first), wide: settings.mode === "race" },
    h(
      "div",
      settings.mode === "race" ? "result stack" : "stack",
      h(
        "section",
        `verdict stack centred ${first.outcome?.you === "won" ? "won" : ""}`,
        h("div", "stack tight", h("h2", "", headline), detail && h("p", "", detail)),
        answer
          ? answerTiles(answer)
          : h("p", "callout", "The letters stay hidden until you have played this word yourself."),
        first.rated && first.you && rating,
        runningScore(first),
        first.practice && h("small", "", "Practice: this one counts for no statistic."),
        daily && h("small", "", nextPuzzle(info.today, signal)),
        steps,
      ),
      first.you &&
        settings.number === info.today.number &&
        myLeagues(info.today.date, "day", "week"),
      standings(leadersFirst(first.players), settings.length, hasPodium(first)),
      answer && h("nav", "shortcuts", controls("belowResult", first, signal), extras),
    ),
  );
  return {
    node,
    update(view) {
      const offered = isRematched(view);
      if (offered && !rematch) notify("A rematch is on");
      rematch = view.rematch;
      setText(rating, ratingInWords(view));
      redraw(steps, [rematch, view.actions], () => [
        nextSteps(view, signal),
        offered && h("small", "", "A rematch is on."),
        view.rated && can(view, "rematch") && h("small", "", "A rematch is unrated."),
      ]);
    },
  };
}

/**
 * @param {View} view
 * @returns {[headline: string, detail: string]}
 */
function verdict(view) {
  const me = mySeat(view);
  const [only] = view.players;
  const praise =
    me?.status === "solved" && `${winMessage(me.rows.length, view.settings.max_guesses)}!`;
  if (view.settings.mode !== "race" && only) {
    return [
      me ? praise || "Not this time." : `${isolated(only.name)}'s game`,
      `${boardInWords(only)}.`,
    ];
  }
  const winner =
    view.outcome?.you === "won" ? "You win!" : `${isolated(winnerOf(view)?.name ?? "")} wins!`;
  const headline = view.outcome?.kind === "won" ? winner : "It's a draw.";
  const leaders = view.players.filter(({ id }) => view.outcome?.first.includes(id));
  const shared = view.outcome?.kind === "drawn" && `${named(leaders, 6)} share first place.`;
  const missed = can(view, "rematch") && !isHost(view);
  const mine = me
    ? [praise, myEnd(me), myPlace(view, me)]
    : [missed ? "You were away, so it went on without you." : "This race is over."];
  return [headline, [shared, ...mine].filter(Boolean).join(" ")];
}

/** @param {View} view the change comes a moment after the result */
function ratingInWords({ outcome }) {
  if (!outcome?.rating) return "This match was rated.";
  const { before, after } = outcome.rating;
  const moved = after > before ? `+${after - before}` : `−${before - after}`;
  return `Your rating: ${after.toLocaleString("en")} (${after === before ? "unchanged" : moved})`;
}

/** @type {(view: View, me: PlayerView) => string | false} */
function myPlace(view, { place }) {
  if (!place || !hasPodium(view) || view.player_count < 3) return false;
  const joint = view.players.filter((player) => player.place === place).length > 1;
  return `You came ${joint ? "joint " : ""}${ordinal(place)} of ${view.player_count}.`;
}

/** @param {View} view where nobody solved or won, the shared first place is nothing to show */
const hasPodium = (view) => view.player_count > 1 && view.outcome?.kind !== "unsolved";

/** @param {PlayerView} me */
function myEnd({ status, rows, out_of }) {
  if (status === "solved") return `You solved it in ${rows.length}.`;
  return out_of ? `You ran out of ${out_of}.` : "You gave up.";
}

/** @param {View} view */
export function runningScore({ round, players, settings }) {
  if (round === 1 || settings.mode !== "race") return null;
  const most = Math.max(1, ...players.map(({ wins }) => wins));
  const best = players
    .toSorted((a, b) => b.wins - a.wins)
    .filter(({ wins }, index) => index < 5 || wins === most);
  const scores = best.map(({ name, wins }) =>
    h("li", wins === most ? "first" : "", h("bdi", "", name), " ", h("b", "", String(wins))),
  );
  return h("ul", { class: "chips score", "aria-label": "Running score" }, scores);
}

/** @param {number | null} number */
async function resetPuzzle(number) {
  await (await onDemand(import("../player/reset.js"))).resetPuzzle(number);
}
