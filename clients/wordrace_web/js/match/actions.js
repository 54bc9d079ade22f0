/** The control for each of a match's `actions`, with those that it shares with a race. */

import { h } from "../browser/dom.js";
import { go, urlOf } from "../browser/navigation.js";
import { askName } from "../lobby/class-name.js";
import { LOBBY } from "../lobby/controls.js";
import { download, downloads } from "../report/downloads.js";
import { isHost } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { share } from "../widgets/clipboard.js";
import { button, link } from "../widgets/controls.js";
import { confirmed } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { openRounds } from "./all-rounds.js";
import { shareText } from "./messages.js";
import { openSettings } from "./settings.js";

const SMALL = "button small";

/**
 * By the place on the screen, then by action, in the order that they are drawn.
 * @satisfies {Record<string, Place<MatchView>>}
 */
export const ACTIONS = {
  dock: {
    ...LOBBY.dock,
    again: (_, command) =>
      button([icon("again"), t("action.playAgain")], () => playAgain(command), "button primary"),
    share: (match) =>
      button([icon("share"), t("match.shareButton")], () => share(shareText(match))),
  },
  round: {
    end_round: ({ round }, command) =>
      button(t("match.endRound"), () => endRound(round, command), SMALL),
  },
  hosting: {
    change: (match) => [
      button(t("match.settingsButton"), () => openSettings(match), SMALL),
      button(
        t(match.word_count === null ? "match.wordsButton" : "match.wordsAndClues"),
        () => openWords(match),
        SMALL,
      ),
    ],
    ...LOBBY.hosting,
    // Any member may leave. A host has the same choice in the list of players.
    leave: (match) =>
      match.is_class &&
      match.you &&
      !isHost(match) &&
      button(t("class.nameHere"), () => askName(match.id), SMALL),
    lock: (_, command) =>
      button(t("match.lockButton"), () => change(command, { locked: true }), SMALL),
    unlock: (_, command) =>
      button(t("match.unlockButton"), () => change(command, { locked: false }), SMALL),
    // When rounds follow each other at once, this is the host's only way to reach the settings.
    end: ({ id, advance, round, settings }, command) => [
      advance !== null &&
        round > 0 &&
        button(t("match.pauseRounds"), () => change(command, { advance: null }), SMALL),
      settings.host_plays && projectorLink(id),
    ],
  },
  downloads: {
    results: ({ id, is_class }) => [
      is_class && link([icon("chart"), t("report.title")], `m/${id}/report`, SMALL),
      button(t("match.allRounds"), () => openRounds(id), SMALL),
      downloads(`matches/${id}`),
      download(`matches/${id}`, "md", "Markdown", `${SMALL} quiet`),
    ],
  },
  exits: {
    leave: LOBBY.exits.leave,
    end: (match, command) =>
      button(
        match.round ? t("match.endMatch") : t("match.cancelMatch"),
        () => end(match, command),
        "button small quiet",
      ),
  },
};

/** @type {(command: Send, changes: MatchChanges) => Promise<Message>} */
const change = (command, changes) => command({ type: "change", changes });

/** @param {Send} command */
async function playAgain(command) {
  const { match } = /** @type {MatchMessage} */ (await command());
  // Back then leads to this table, and not on to the next match again.
  history.replaceState(null, "", `${location.pathname}#result`);
  go(`m/${match.id}`);
}

/** @param {MatchView} match */
const openWords = async (match) => (await import("../class/setup.js")).openWords(match);

/** @param {string} id */
export function projectorLink(id) {
  const href = urlOf(`m/${id}?projector`);
  return h("a", { href, target: "_blank", class: SMALL }, icon("expand"), t("match.projector"));
}

/** @type {(round: number, command: Send) => Promise<void>} */
async function endRound(round, command) {
  const consequence = t("match.endRoundConsequence");
  const question = t("match.endRoundQuestion", { round });
  if (await confirmed(question, consequence, t("match.endRound"))) await command({ round });
}

/** @type {(match: MatchView, command: Send) => Promise<void>} */
async function end({ round, status }, command) {
  const consequence =
    status === "playing"
      ? t("match.endMatchDropsRound", { round })
      : t("match.endMatchConsequence");
  const sure = round
    ? confirmed(t("match.endMatchQuestion"), consequence, t("match.endMatch"))
    : confirmed(
        t("match.cancelMatchQuestion"),
        t("match.cancelMatchConsequence"),
        t("match.cancelMatch"),
      );
  if (await sure) await command();
}
