/** The control for each of a match's `actions`. The server says which of them are open. */

import { h, saveFile } from "../browser/dom.js";
import { replaceWith, urlOf } from "../browser/navigation.js";
import { chooseBot } from "../game/actions.js";
import { can } from "../game/view.js";
import { onDemand } from "../server/on-demand.js";
import { call, get } from "../server/rest.js";
import { sendUntilAnswered } from "../server/socket.js";
import { t } from "../text/catalogue.js";
import { share } from "../widgets/clipboard.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { confirmed } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { shareText } from "./messages.js";
import { openSettings } from "./settings.js";

const SMALL = "button small";

/**
 * `command` sends the command of the action's name for this match, until it is answered.
 * @typedef {(fields?: object) => Promise<Message>} Send
 * @typedef {(match: MatchView, command: Send, row?: Standing) => Child} Control
 */

/**
 * By the place on the screen, then by action, in the order that they are drawn.
 * @satisfies {Record<string, Record<string, Control>>}
 */
export const ACTIONS = {
  dock: {
    next: (match, command) =>
      button(
        match.round ? t("match.nextRound") : t("match.startNow"),
        () => command({ round: match.round + 1 }),
        can(match, "ready") ? "button" : "button primary",
      ),
    unready: ({ round }, command) =>
      button(t("match.markNotReady"), () =>
        command({ type: "ready", round: round + 1, ready: false }),
      ),
    ready: ({ round }, command) =>
      button(t("match.markReady"), () => command({ round: round + 1 }), "button primary"),
    join: ({ id }) => link(t("match.join"), `m/${id}`, "button primary"),
    share: (match) =>
      button(
        [icon("share"), t("match.shareButton")],
        () => share(shareText(match)),
        "button primary",
      ),
  },
  round: {
    end_round: ({ round }, command) =>
      button(t("match.endRound"), () => endRound(round, command), SMALL),
  },
  hosting: {
    change: (match) => [
      button(t("match.settingsButton"), () => openSettings(match), SMALL),
      button(t("match.wordsButton"), () => openWords(match), SMALL),
    ],
    add_bot: ({ id }) => button(t("match.addBot"), () => chooseBot({ match: id }), SMALL),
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
  besideRival: {
    kick: (_, command, row) =>
      iconButton("close", t("match.removePlayer", { name: row?.name ?? "" }), () =>
        command({ player: row?.id }),
      ),
  },
  downloads: {
    results: ({ id }) => [download(id, "csv", "CSV"), download(id, "md", "Markdown")],
  },
  exits: {
    leave: (match) =>
      match.you && button(t("match.leaveButton"), () => leave(match), "button small quiet"),
    end: (match, command) =>
      button(
        match.round ? t("match.endMatch") : t("match.cancelMatch"),
        () => end(match, command),
        "button small quiet",
      ),
  },
};

/**
 * The controls that the match offers in one place.
 * @param {keyof typeof ACTIONS} place
 * @param {MatchView} match
 * @param {AbortSignal} signal
 * @param {Standing} [row] the rival whom they stand beside
 */
export function controls(place, match, signal, row) {
  return Object.entries(ACTIONS[place]).map(([type, /** @type {Control} */ control]) => {
    /** @type {Send} */
    const command = (fields) =>
      sendUntilAnswered(
        /** @type {RepeatableCommand} */ ({ type, match: match.id, ...fields }),
        signal,
      );
    return can(match, type) && control(match, command, row);
  });
}

/** @param {MatchView} match all that its controls are drawn from, as a key for `redraw` */
export const controlState = ({ standings, now, waiting_for, next_at, ...rest }) => rest;

/** @type {(command: Send, changes: MatchChanges) => Promise<Message>} */
const change = (command, changes) => command({ type: "change", changes });

/** @param {MatchView} match */
const openWords = async (match) => (await onDemand(import("../class/setup.js"))).openWords(match);

/** @param {string} id */
export function projectorLink(id) {
  const href = urlOf(`m/${id}?projector`);
  return h("a", { href, target: "_blank", class: SMALL }, icon("expand"), t("match.projector"));
}

/** @type {(id: string, suffix: string, format: string) => HTMLElement} */
function download(id, suffix, format) {
  // A plain link would carry no token, and a class's results are only for its host.
  const fetchAndSave = async () =>
    saveFile(await get(`matches/${id}/results.${suffix}`), `wordrace-${id}.${suffix}`);
  const control = button([icon("save"), format], fetchAndSave, SMALL);
  control.setAttribute("aria-label", t("match.download", { format }));
  return control;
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

/** @param {MatchView} match */
async function leave({ id, round, scoring }) {
  const consequence =
    scoring === "knockout" ? t("match.leaveKnockoutConsequence") : t("match.leaveConsequence");
  if (round && !(await confirmed(t("match.leaveQuestion"), consequence, t("match.leaveButton"))))
    return;
  await call("POST", `matches/${id}/leave`);
  replaceWith("");
}
