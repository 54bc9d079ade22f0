/** A finished game: who won, the word, and everybody's letters. */

import { answerTiles, meaningLink } from "../boards/board.js";
import { clueOf } from "../boards/clue.js";
import { leadersFirst } from "../boards/leaders.js";
import { standings } from "../boards/standings.js";
import { h, redraw, setText } from "../browser/dom.js";
import { goWhenAnswered } from "../browser/navigation.js";
import { announce, notify } from "../browser/notifications.js";
import { onDevice } from "../browser/storage.js";
import { myLeagues } from "../league/list.js";
import { controls } from "../lobby/controls.js";
import { resetPuzzle } from "../player/reset.js";
import { withQuery } from "../player/words-asked.js";
import { currentPlayer } from "../server/identity.js";
import { create, get } from "../server/rest.js";
import { can, isHost, isRematched, mySeat, winnerOf } from "../server/view.js";
import { ordinal, t } from "../text/catalogue.js";
import { winMessage } from "../text/marks.js";
import { answerOf } from "../text/spelling.js";
import { boardInWords, gameTitle, isolated, named, sentences } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { icon } from "../widgets/icons.js";
import { publicRoot } from "../widgets/invitation.js";
import { dated, page } from "../widgets/layout.js";
import { nextPuzzle } from "../widgets/timers.js";
import { ACTIONS, nextSteps } from "./actions.js";
import { homeworkOf } from "./next-word.js";
import { discardPending } from "./pending-guesses.js";
import { variants } from "./settings.js";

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
  const linking = daily && first.you ? linkOption(settings, info) : null;
  const current = keeper(signal);
  let rematch = first.rematch;
  discardPending(first);
  announce(
    sentences(headline, detail, answer && t("result.theWordWas", { word: answerOf(first) })),
  );

  const challenge = () => goWhenAnswered(create("c", "challenges", { game: id }));
  const extras = [
    currentPlayer() &&
      !first.word_count &&
      button([icon("send"), t("result.challengeAFriend")], challenge, ""),
    daily &&
      first.you &&
      button([icon("again"), t("result.resetPuzzle")], () => resetPuzzle(settings), ""),
  ];
  const node = page(
    {
      title: dated(t("result.title", { game: gameTitle(first) }), first),
      back: homeworkOf(first),
      wide: settings.mode === "race",
    },
    h(
      "div",
      settings.mode === "race" ? "result stack" : "stack",
      h(
        "section",
        `verdict stack centred ${first.outcome?.you === "won" ? "won" : ""}`,
        h(
          "div",
          "stack tight",
          h("h2", "", headline),
          detail && h("p", "", detail),
          h("small", "", variants(first)),
        ),
        answer
          ? h("div", "", answerTiles(first), clueOf(first), meaningLink(first))
          : h("p", "callout", t("result.lettersHidden")),
        first.rated && first.you && rating,
        first.quick && !first.rated && h("small", "", t("result.unrated")),
        runningScore(first),
        first.practice
          ? h("small", "", t("result.practice"))
          : first.late
            ? h("small", "", t("result.late"))
            : daily && first.you && streak(settings, current),
        daily &&
          h(
            "small",
            "",
            nextPuzzle(() => info.today, signal),
          ),
        steps,
        linking?.node,
      ),
      first.you &&
        settings.number === info.today.number &&
        myLeagues(current, settings, info.today.date),
      current.notice,
      standings(leadersFirst(first.players), first, hasPodium(first)),
      answer && h("nav", "shortcuts", controls(ACTIONS.belowResult, first, signal), extras),
    ),
  );
  return {
    node,
    update(view) {
      const offered = isRematched(view);
      if (offered && !rematch) notify(t("result.rematchNotification"));
      rematch = view.rematch;
      setText(rating, ratingInWords(view));
      redraw(steps, [view.rematch_status, view.in_rematch, view.actions], () => [
        nextSteps(view, signal, linking?.address),
        offered && h("small", "", t("result.rematchOn")),
        view.rated && can(view, "rematch") && h("small", "", t("result.rematchUnrated")),
      ]);
    },
  };
}

/**
 * @param {Settings} settings the server counts this game before it answers
 * @param {import("../widgets/current.js").Keeper} current
 */
function streak({ series }, current) {
  // Its line is there from the start, so that no button moves under a finger.
  const node = h("p", "streak", "\u00a0");
  const read = current.keep(
    () => get(withQuery("me/stats", { dictionary: series })),
    (/** @type {Stats} */ { current_streak: streak, best_streak: best }) =>
      setText(node, t("result.streak", { streak, best })),
  );
  read();
  return node;
}

/**
 * Whether a shared result has a link to its puzzle. The device remembers it.
 * @param {Settings} settings
 * @param {ServerInfo} info
 */
function linkOption({ number, series }, info) {
  const box = h("input", { type: "checkbox", checked: Boolean(onDevice.read("shareLink")) });
  box.addEventListener("change", () => onDevice.write("shareLink", box.checked || null));
  const link = publicRoot(info) + withQuery("daily", { number, dictionary: series });
  return {
    node: h("label", "option", box, t("result.shareWithLink")),
    address: () => (box.checked ? link : ""),
  };
}

/**
 * @param {View} view
 * @returns {[headline: string, detail: string]}
 */
function verdict(view) {
  const me = mySeat(view);
  const [only] = view.players;
  const praise = me?.status === "solved" && winMessage(me.rows.length, view.settings.max_guesses);
  if (view.settings.mode !== "race" && only) {
    return [
      me
        ? praise || t("result.notThisTime")
        : t("result.somebodysGame", { name: isolated(only.name) }),
      `${boardInWords(only)}.`,
    ];
  }
  const winner =
    view.outcome?.you === "won"
      ? t("result.youWin")
      : t("result.winner", { name: isolated(winnerOf(view)?.name ?? "") });
  const headline = view.outcome?.kind === "won" ? winner : t("result.draw");
  const leaders = view.players.filter(({ id }) => view.outcome?.first.includes(id));
  const shared =
    view.outcome?.kind === "drawn" && t("result.sharedFirst", { names: named(leaders, 6) });
  const missed = can(view, "rematch") && !isHost(view);
  const mine = me
    ? [praise, myEnd(me), myPlace(view, me)]
    : [missed ? t("result.youWereAway") : t("result.raceOver")];
  return [headline, sentences(shared, ...mine)];
}

/** @param {View} view the change comes a moment after the result */
function ratingInWords({ outcome }) {
  if (!outcome?.rating) return t("result.rated");
  const { before, after } = outcome.rating;
  if (after === before) return t("result.ratingUnchanged", { rating: after });
  const change = after > before ? `+${after - before}` : `−${before - after}`;
  return t("result.ratingChanged", { rating: after, change });
}

/** @type {(view: View, me: PlayerView) => string | false} */
function myPlace(view, { place }) {
  if (!place || !hasPodium(view) || view.player_count < 3) return false;
  const joint = view.players.filter((player) => player.place === place).length > 1;
  const values = { place: ordinal(place), total: view.player_count };
  return joint ? t("result.yourJointPlace", values) : t("result.yourPlace", values);
}

/** @param {View} view where nobody solved or won, the shared first place is nothing to show */
const hasPodium = (view) => view.player_count > 1 && view.outcome?.kind !== "unsolved";

/** @param {PlayerView} me */
function myEnd({ status, rows, out_of }) {
  if (status === "solved") return t("result.solvedInGuesses", { count: rows.length });
  if (!out_of) return status === "resigned" && t("result.gaveUp");
  return out_of === "time" ? t("result.outOfTime") : t("result.outOfGuesses");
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
  return h("ul", { class: "chips score", "aria-label": t("result.runningScore") }, scores);
}
