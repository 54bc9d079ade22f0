/** The controls for coming and going in a race or a match, and how any action gets its control. */

import { replaceWith } from "../browser/navigation.js";
import { call } from "../server/rest.js";
import { sendUntilAnswered } from "../server/socket.js";
import { can, isHost, isMatch, members, pathOf, roomOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { isolated } from "../text/wording.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { confirmed } from "../widgets/dialog.js";
import { panel } from "../widgets/layout.js";
import { chooseBot } from "./add-bot.js";
import { openMember } from "./member.js";

/**
 * By the place on the screen, then by action, in the order that they are drawn.
 * @satisfies {Record<string, Place<Room>>}
 */
export const LOBBY = {
  dock: {
    start: begin,
    next: begin,
    unready: (room, command) =>
      button(t("lobby.markNotReady"), () =>
        command({ type: "ready", ...coming(room), ready: false }),
      ),
    ready: (room, command) =>
      button(t("lobby.markReady"), () => command(coming(room)), stepLook(room, true)),
    join: (room) => link(t("lobby.takeSeat"), pathOf(room), "button primary"),
  },
  hosting: {
    add_bot: (room, command) =>
      button(t("lobby.addBot"), () => chooseBot(room, command), "button small"),
  },
  besideMember: {
    rename: (room, command, row) =>
      isMatch(room) &&
      row &&
      (row.id !== room.stands_in_for || can(room, "move")) &&
      iconButton("sliders", t("lobby.editPlayer", { name: row.name }), () =>
        openMember(room, row, command),
      ),
    kick: (room, command, row) =>
      row &&
      row.id !== room.you &&
      row.id !== room.stands_in_for &&
      iconButton("close", t("lobby.removePlayer", { name: row.name }), () =>
        kick(room, row, command),
      ),
  },
  besideRemoved: {
    readmit(_, command, row) {
      const control = button(
        t("lobby.readmit"),
        () => command({ player: row?.id }),
        "button small",
      );
      control.ariaLabel = t("lobby.readmitPlayer", { name: row?.name ?? "" });
      control.dataset.readmits = row?.id;
      return control;
    },
  },
  exits: { resign: exit, leave: (room) => room.you && exit(room) },
};

/**
 * Those of a place's controls that the view offers. The server says which are open.
 * @template {Room} R
 * @param {Place<R>} place
 * @param {R} room
 * @param {AbortSignal} signal
 * @param {Member} [row] the member whom they stand beside
 */
export function controls(place, room, signal, row) {
  return Object.entries(place).map(([type, control]) => {
    /** @type {Send} */
    const command = (fields) =>
      sendUntilAnswered(
        /** @type {RepeatableCommand} */ ({ type, ...addressOf(room), ...fields }),
        signal,
      );
    return can(room, /** @type {Room["actions"][number]} */ (type)) && control(room, command, row);
  });
}

/** @type {(signal: AbortSignal, ...places: Place<any>[]) => Live<Stage>} */
export const controlRow = (signal, ...places) =>
  panel("actions", controlState, (_, stage) =>
    places.map((place) => controls(place, roomOf(stage), signal)),
  );

/** @param {Stage} stage all that its controls are drawn from, as a key for `redraw` */
export function controlState(stage) {
  /** @type {Record<string, unknown>} */
  const { standings, players, version, now, waiting_for, next_at, held_until, ...rest } =
    roomOf(stage);
  return [rest, needsFriends(roomOf(stage))];
}

/** @param {Room} room whether its host has nobody but bots there yet, and a seat for a friend */
export function needsFriends(room) {
  const here = members(room);
  const open = here.length < (room.settings.seats ?? 0) && !(isMatch(room) && room.locked);
  const alone = here.every(({ id, bot }) => bot || id === room.host);
  const awaited = isMatch(room) && room.expected > 0;
  return room.status === "lobby" && isHost(room) && open && alone && !awaited;
}

/** @type {(room: Room, main: boolean) => string} every step gives way to inviting */
const stepLook = (room, main) =>
  needsFriends(room) ? "button small" : main ? "button primary" : "button";

/** @param {Room} room as a command names it */
export const addressOf = (room) => (isMatch(room) ? { match: room.id } : { game: room.id });

/** @param {Room} room a match's command names the round that it is for */
const coming = (room) => (isMatch(room) ? { round: room.round + 1 } : {});

/** @type {(room: Room, command: Send) => Child} */
function begin(room, command) {
  const label = room.status === "lobby" ? t("lobby.startNow") : t("match.nextRound");
  const classes = stepLook(room, !can(room, "ready"));
  return button(label, () => command(coming(room)), classes);
}

/**
 * It asks first only where undoing it would not give everything back.
 * @type {(room: Room, row: Member, command: Send) => Promise<void>}
 */
async function kick(room, row, command) {
  const survivor = isMatch(room) && room.scoring === "knockout" && room.round > 0 && !row.out;
  const cost = survivor
    ? t("lobby.removingCostsKnockout")
    : room.status === "playing" && !row.out && t("lobby.removingCostsBoard");
  const question = t("lobby.removeQuestion", { name: isolated(row.name) });
  if (cost && !(await confirmed(question, cost, t("lobby.remove")))) return;
  await command({ player: row.id });
  // This also brings it into sight below a long list.
  /** @type {HTMLElement | null} */
  const undo = document.querySelector(`[data-readmits="${row.id}"]`);
  undo?.focus();
}

/** @param {Room} room */
function exit(room) {
  async function leave() {
    const knockout = isMatch(room) && room.scoring === "knockout";
    const cost = knockout ? t("match.leaveKnockoutConsequence") : t("match.leaveConsequence");
    const free = room.status === "lobby";
    if (!free && !(await confirmed(t("match.leaveQuestion"), cost, t("lobby.leave")))) return;
    await call("POST", isMatch(room) ? `matches/${room.id}/leave` : `games/${room.id}/resign`);
    replaceWith("");
  }
  return button(t("lobby.leave"), leave, "button small quiet");
}
