/** The lobby of a race or a match: a newcomer's seat, who is here, and the start. */

import { helpButton } from "../boards/how-to-play.js";
import { h, setText } from "../browser/dom.js";
import { urlOf } from "../browser/navigation.js";
import { notify, toast } from "../browser/notifications.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { pause, tick } from "../server/server-time.js";
import { sendUntilAnswered } from "../server/socket.js";
import { can, isHost, isMatch, isOver, members, pathOf, roomOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { gameTitle, matchTitle } from "../text/wording.js";
import { canShare, copy, share } from "../widgets/clipboard.js";
import { button, fullScreenButton } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { invitation, publicRoot } from "../widgets/invitation.js";
import { assembled, page, panel } from "../widgets/layout.js";
import { askName } from "./class-name.js";
import { addressOf, controlRow, LOBBY, needsFriends } from "./controls.js";
import { myPart, namesOf, waitingFor, whoHosts } from "./messages.js";
import { roster } from "./roster.js";

const JOIN_MS = 2000;

/**
 * Takes a seat as soon as there is one, and again after a kick is undone, but never after giving
 * it up. It tells of arrivals and of a new host.
 * Pass it every view. It resolves once a seat that it asked for is answered, or is slow to come.
 * @param {Room} before
 * @param {Visit} visit
 * @returns {(room: Room) => Promise<unknown>}
 */
export function attendance(before, { part, signal }) {
  const cameToPlay = part !== "watch" && currentPlayer() !== null;
  let wantsSeat = cameToPlay;
  return async (room) => {
    const known = new Set(members(before).map(({ id }) => id));
    const arrivals = members(room).flatMap(({ id }) => (known.has(id) ? [] : id));
    const resting = room.status === "lobby" || room.status === "between";
    if (resting && arrivals.length && !arrivals.includes(room.you ?? ""))
      notify(t("lobby.joined", { names: namesOf(room, arrivals), count: arrivals.length }));
    const newHost = room.host !== before.host && !isOver(room) && whoHosts(room);
    if (newHost && resting) notify(newHost);
    else if (newHost && isMatch(room)) toast(newHost);
    // Otherwise a refresh would take the seat again.
    if (before.you && !room.you && !room.kicked)
      history.replaceState(null, "", urlOf(`${pathOf(room)}#watch`));
    before = room;

    wantsSeat = room.kicked ? cameToPlay : wantsSeat && !room.you;
    if (!wantsSeat || !can(room, "join")) return;
    wantsSeat = false;
    const joined = sendUntilAnswered({ type: "join", ...addressOf(room) }, signal);
    const refused = (/** @type {unknown} */ error) => {
      const { reason, message } = asRefusal(error);
      return reason === "name_unfit" ? askName(room.id, message) : toast(message);
    };
    return Promise.race([joined.catch(refused), pause(JOIN_MS)]);
  };
}

/**
 * @param {Room} first
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @param {object} own what a race or a match adds
 * @param {Live<Stage>} own.rules
 * @param {Live<Stage>} [own.note]
 * @param {Live<Stage>} [own.teams]
 * @param {Record<"hosting" | "exits", Place<any>>} [own.actions]
 * @returns {Live<Stage>}
 */
export function lobbyScreen(first, info, signal, { rules, note, teams, actions = LOBBY }) {
  const rematch = !isMatch(first) && first.round > 1;
  const invite = invitation(info, pathOf(first), first.id);
  const layout = h("div", "lobby");
  const fullScreen = h("span", "", fullScreenButton());
  const title = isMatch(first) ? matchTitle(first) : gameTitle(first);
  /** @type {Live<Stage>} */
  const screen = assembled((use) => {
    const rows = [controlRow(signal, actions.hosting), teams ?? [], roster(signal), rules].flat();
    layout.append(h("div", "stack", [...rows, controlRow(signal, actions.exits)].map(use)), invite);
    return page(
      { title, tools: [fullScreen, helpButton()], wide: true },
      use(myPartNote()),
      note && use(note),
      layout,
      use(dock(info, signal)),
    );
  });
  return {
    node: screen.node,
    update(stage) {
      const room = roomOf(stage);
      const projected = !room.you && !room.kicked;
      layout.classList.toggle("projector", projected);
      fullScreen.hidden = !projected;
      // A guest, and anybody in a rematch, cares more about who is here.
      const inviting = projected || (isHost(room) && !rematch);
      if (inviting !== (layout.firstChild === invite))
        layout.insertBefore(invite, inviting ? layout.firstChild : null);
      screen.update(stage);
    },
  };
}

export const myPartNote = () =>
  panel("stack", myPart, (words) => words && h("p", "callout part", words));

/**
 * Who or what the next round waits for, and the way to begin it.
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @param {Place<any>} [place]
 * @returns {Live<Stage>}
 */
export function dock(info, signal, place = LOBBY.dock) {
  const waiting = h("p", "centred waiting figures");
  const invite = panel(
    "actions",
    (/** @type {Stage} */ stage) => needsFriends(roomOf(stage)) && pathOf(roomOf(stage)),
    (path) => path && inviteButton(publicRoot(info) + path),
  );
  const actions = controlRow(signal, place);
  /** @type {Stage | undefined} */
  let latest;
  const draw = () => latest && setText(waiting, waitingFor(latest));
  tick(signal, draw);
  return {
    node: h("div", "dock stack tight", waiting, invite.node, actions.node),
    update(stage) {
      latest = stage;
      draw();
      invite.update(stage);
      actions.update(stage);
    },
  };
}

/** @param {string} address */
function inviteButton(address) {
  const send = async () =>
    canShare() ? share(address) : (await copy(address)) && toast(t("lobby.linkCopied"));
  return button([icon("share"), t("invitation.inviteFriends")], send, "button primary");
}
