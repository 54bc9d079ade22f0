/** The control for each of a match's `actions`. The server says which of them are open. */

import { h } from "../browser/dom.js";
import { replaceWith, urlOf } from "../browser/navigation.js";
import { chooseBot } from "../game/actions.js";
import { can } from "../game/view.js";
import { onDemand } from "../server/on-demand.js";
import { call } from "../server/rest.js";
import { sendUntilAnswered } from "../server/socket.js";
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
        match.round ? "Next round" : "Start now",
        () => command({ round: match.round + 1 }),
        can(match, "ready") ? "button" : "button primary",
      ),
    unready: ({ round }, command) =>
      button("Not ready", () => command({ type: "ready", round: round + 1, ready: false })),
    ready: ({ round }, command) =>
      button("I'm ready", () => command({ round: round + 1 }), "button primary"),
    join: ({ id }) => link("Join the match", `m/${id}`, "button primary"),
    share: (match) =>
      button([icon("share"), "Share"], () => share(shareText(match)), "button primary"),
  },
  round: {
    end_round: ({ round }, command) => button("End round", () => endRound(round, command), SMALL),
  },
  hosting: {
    change: (match) => [
      button("Settings", () => openSettings(match), SMALL),
      button("Words", () => openWords(match), SMALL),
    ],
    add_bot: ({ id }) => button("Add a bot", () => chooseBot({ match: id }), SMALL),
    lock: (_, command) => button("Lock", () => change(command, { locked: true }), SMALL),
    unlock: (_, command) => button("Unlock", () => change(command, { locked: false }), SMALL),
    // When rounds follow each other at once, this is the host's only way to reach the settings.
    end: ({ id, advance, round, settings }, command) => [
      advance !== null &&
        round > 0 &&
        button("Pause rounds", () => change(command, { advance: null }), SMALL),
      settings.host_plays && projectorLink(id),
    ],
  },
  besideRival: {
    kick: (_, command, row) =>
      iconButton("close", `Remove ${row?.name}`, () => command({ player: row?.id })),
  },
  downloads: {
    results: ({ id }) => [download(id, "csv", "CSV"), download(id, "md", "Markdown")],
  },
  exits: {
    leave: (match) => match.you && button("Leave", () => leave(match), "button small quiet"),
    end: ({ round }, command) =>
      button(round ? "End match" : "Cancel match", () => end(round, command), "button small quiet"),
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
  return h("a", { href, target: "_blank", class: SMALL }, icon("expand"), "Projector");
}

/** @type {(id: string, suffix: string, format: string) => HTMLElement} */
function download(id, suffix, format) {
  const href = urlOf(`v1/matches/${id}/results.${suffix}`);
  const name = `Download ${format}`;
  return h("a", { href, download: true, class: SMALL, "aria-label": name }, icon("save"), format);
}

/** @type {(round: number, command: Send) => Promise<void>} */
async function endRound(round, command) {
  const consequence = "Every open board counts as not solved.";
  if (await confirmed(`End round ${round}?`, consequence, "End round")) await command({ round });
}

/** @type {(round: number, command: Send) => Promise<void>} */
async function end(round, command) {
  const sure = round
    ? confirmed(
        "End the match?",
        "The table becomes final. To play on another day instead, keep the link and close the page.",
        "End match",
      )
    : confirmed("Cancel the match?", "Its link stops working for everybody.", "Cancel match");
  if (await sure) await command();
}

/** @param {MatchView} match */
async function leave({ id, round, scoring }) {
  const consequence =
    scoring === "knockout"
      ? "You are then out of the knockout."
      : "Your points stay in the table, and the link brings you back.";
  if (round && !(await confirmed("Leave the match?", consequence, "Leave"))) return;
  await call("POST", `matches/${id}/leave`);
  replaceWith("");
}
