/** Who is in a race or a match: their state, any place and points, and the host's way to remove them. */

import { h, redraw, setText } from "../browser/dom.js";
import { OPTIONS } from "../server/options.js";
import { can, isOver, members, roomOf, rowsOf } from "../server/view.js";
import { ordinal, t } from "../text/catalogue.js";
import { dateOf, dotted } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { nameTag } from "../widgets/layout.js";
import { controls, LOBBY } from "./controls.js";
import { scoreOf } from "./messages.js";

const UNFOLDED = 10;
const STATES = {
  kicked: t("lobby.playerWasRemoved"),
  left: t("lobby.playerHasLeft"),
  out: t("match.playerIsOut"),
  danger: t("match.playerIsInDanger"),
  away: t("lobby.playerIsAway"),
  offline: t("board.offline"),
  coming: t("lobby.notHereYet"),
  ready: t("lobby.playerIsReady"),
  unready: t("lobby.playerIsNotReady"),
};

/**
 * A long table folds to its top, with the viewer's own row and, at the end, every joint winner.
 * @param {AbortSignal} signal
 * @returns {Live<Stage>}
 */
export function roster(signal) {
  const heading = h("h2");
  const list = h("ol", "list table");
  /** @type {Map<string, HTMLElement>} */
  const items = new Map();
  // A kick is for good, so once there are points to lose, one stray tap must not be enough.
  let removing = false;
  let whole = false;
  /** @type {Stage} */
  let latest;
  const remove = () => {
    removing = !removing;
    update(latest);
  };
  const unfold = () => {
    whole = !whole;
    update(latest);
  };
  const toggle = button("", remove, "button small quiet");
  const more = button("", unfold, "button small quiet");
  const kept = h("small", "centred");

  /** @param {Stage} stage */
  function update(stage) {
    latest = stage;
    const { match } = stage;
    const room = roomOf(stage);
    const rows = rowsOf(room);
    const lobby = room.status === "lobby";
    const scored = match !== null && match.round > (match.status === "playing" ? 1 : 0);
    more.hidden = lobby || removing || rows.length <= UNFOLDED + 2;
    setText(
      more,
      whole ? t("match.showFewerPlayers") : t("match.showAllPlayers", { total: rows.length }),
    );
    const title = isOver(room) ? t("match.finalTable") : t("match.table");
    list.ariaLabel = lobby ? headcount(room) : title;
    setText(heading, list.ariaLabel);
    setText(toggle, removing ? t("match.doneRemoving") : t("match.removePlayers"));
    kept.hidden = !scored || room.status === "playing";
    setText(kept, t("match.keptUntil", { date: dateOf(match?.expires_at ?? 0) }));
    toggle.hidden = lobby || !can(room, "kick");

    // Each row is redrawn alone, so that one player's news swallows no tap on another's button.
    for (const [index, row] of rows.entries()) {
      const item = items.get(row.id) ?? h("li", "spread");
      items.set(row.id, item);
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
      const standing = scored ? match.standings[index] : undefined;
      const state = stateOf(row, stage);
      const note = dotted(
        state && STATES[state],
        row.id === room.host && !isOver(room) && t("lobby.playerIsHost"),
        !match && room.round > 1 && t("match.winCount", { count: row.wins }),
      );
      const removable = (lobby || removing) && !row.kicked && row.id !== room.you;
      const inSight =
        index < UNFOLDED || row.id === room.you || (isOver(room) && standing?.place === 1);
      item.hidden = !more.hidden && !whole && !inSight;
      item.dataset.state = state;
      redraw(item, [row, note, scored, removable, room.actions], () => [
        standing && place(standing),
        lobby && h("span", row.ready ? "lamp on" : "lamp", row.ready && icon("check")),
        h("span", "caption", nameTag(row), h("small", "", note)),
        match && standing && score(match, standing),
        removable && controls(LOBBY.besideRival, room, signal, row),
      ]);
    }
    for (const gone of [...list.children].slice(rows.length)) gone.remove();
  }
  return {
    node: h("section", "card stack tight", h("div", "spread", heading, toggle), list, more, kept),
    update,
  };
}

/** @param {Room} room its seats are worth a mention only if the host has limited them */
function headcount(room) {
  const [taken, seats] = [members(room).length, room.settings.seats ?? 0];
  return seats < OPTIONS.seats.max
    ? t("lobby.players", { taken, seats })
    : t("lobby.playersHeading", { total: taken });
}

/** @type {(row: Member, stage: Stage) => keyof typeof STATES | ""} */
function stateOf(row, stage) {
  const room = roomOf(stage);
  const playing = room.status === "playing";
  if (row.left) return row.kicked ? "kicked" : "left";
  if (isOver(room)) return "";
  if (row.out) return "out";
  if (playing && stage.round?.field?.danger.includes(row.id)) return "danger";
  if (row.away) return "away";
  if (playing) return "";
  // A rematch keeps seats for those who are still reading the last result.
  if (!row.online && row.id !== room.you)
    return !stage.match && room.round > 1 && !row.ready ? "coming" : "offline";
  if (stage.match && !room.settings.host_plays) return "";
  return row.ready ? "ready" : "unready";
}

/** @param {Standing} row */
const place = ({ place, points, kicked }) =>
  h("b", place === 1 && points && !kicked ? "place first" : "place", ordinal(place));

/** @type {(match: MatchView, row: Standing) => Child} */
function score(match, row) {
  const gained = row.gained > 0 && match.scoring !== "knockout";
  const label = t("match.gainedLastRound", { gained: row.gained });
  return [
    gained && h("span", { class: "gained", role: "img", "aria-label": label }, `+${row.gained}`),
    h("b", { class: "total", role: "img", "aria-label": scoreOf(match, row) }, String(row.points)),
  ];
}
