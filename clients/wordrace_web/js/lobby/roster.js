/** Who is in a race or a match: their state, any place and points, and the host's controls for them. */

import { h, redraw, setText } from "../browser/dom.js";
import { OPTIONS } from "../server/options.js";
import { can, isOver, members, roomOf, rowsOf } from "../server/view.js";
import { language, ordinal, t } from "../text/catalogue.js";
import { dateOf, dotted, isolated } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { caption, nameTag } from "../widgets/layout.js";
import { controls, LOBBY } from "./controls.js";
import { hasScores, scoreOf } from "./messages.js";
import { teamTag } from "./teams.js";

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
/** @type {Record<string, string>} */
const OUT = {
  unsolved: t("match.playerIsOutUnsolved"),
  cut: t("match.playerIsOutCut"),
  away: t("match.playerIsOutAway"),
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
  // A phone's row has room for either its points or the host's controls.
  let editing = false;
  let whole = false;
  /** @type {Stage} */
  let latest;
  const edit = () => {
    editing = !editing;
    update(latest);
  };
  const unfold = () => {
    whole = !whole;
    update(latest);
  };
  const toggle = button("", edit, "button small quiet");
  const more = button("", unfold, "button small quiet");
  const removed = h("ul", "list wrapping removed");
  const kept = h("small", "centred");

  /** @param {Stage} stage */
  function update(stage) {
    latest = stage;
    const { match } = stage;
    const room = roomOf(stage);
    const rows = rowsOf(room);
    const lobby = room.status === "lobby";
    const scored = match !== null && hasScores(match);
    more.hidden = lobby || editing || rows.length <= UNFOLDED + 2;
    setText(
      more,
      whole ? t("match.showFewerPlayers") : t("match.showAllPlayers", { total: rows.length }),
    );
    const title = isOver(room) ? t("match.finalTable") : t("match.table");
    list.ariaLabel = lobby ? headcount(room) : title;
    setText(heading, list.ariaLabel);
    setText(toggle, editing ? t("match.doneEditing") : t("match.editPlayers"));
    kept.hidden = !scored || room.status === "playing";
    setText(kept, t("match.keptUntil", { date: dateOf(match?.expires_at ?? 0) }));
    toggle.hidden = lobby || !(can(room, "kick") || can(room, "rename"));
    editing &&= !toggle.hidden;
    const barred = (can(room, "readmit") && room.removed) || [];
    removed.hidden = !barred.length;
    redraw(removed, barred, () =>
      barred.map((row) =>
        h(
          "li",
          "spread",
          caption(isolated(row.name), STATES.kicked),
          controls(LOBBY.besideRemoved, room, signal, /** @type {Member} */ (row)),
        ),
      ),
    );

    const terms = [room.host, room.stands_in_for, room.round, match?.teams.length];
    // Each row is redrawn alone, so that one player's news swallows no tap on another's button.
    for (const [index, row] of rows.entries()) {
      const item = items.get(row.id) ?? h("li", "spread");
      items.set(row.id, item);
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
      const standing = scored ? match.standings[index] : undefined;
      const state = stateOf(row, stage);
      const note = dotted(
        (!row.left && OUT[row.out_because ?? ""]) || (state && STATES[state]),
        row.id === room.host &&
          !isOver(room) &&
          (room.stands_in_for ? t("lobby.playerIsStandIn") : t("lobby.playerIsHost")),
        !match && room.round > 1 && t("match.winCount", { count: row.wins }),
      );
      const team = row.team ? teamTag(row.team) : null;
      const editable = (lobby || editing) && !row.kicked;
      const inSight =
        index < UNFOLDED || row.id === room.you || (isOver(room) && standing?.place === 1);
      item.hidden = !more.hidden && !whole && !inSight;
      item.dataset.state = state;
      redraw(item, [row, note, scored, editable, editing, room.actions, terms], () => [
        standing && place(standing),
        lobby && h("span", row.ready ? "lamp on" : "lamp", row.ready && icon("check")),
        h(
          "span",
          "caption",
          nameTag(row),
          h("small", "", team && [team, " "], note && h("span", "note", note)),
        ),
        match && standing && !editing && score(match, standing),
        editable && controls(LOBBY.besideMember, room, signal, row),
      ]);
    }
    for (const gone of [...list.children].slice(rows.length)) gone.remove();
  }
  return {
    node: h(
      "section",
      "card stack tight",
      h("div", "spread", heading, toggle),
      list,
      more,
      removed,
      kept,
    ),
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

/** @param {{place: number, points: number, kicked?: boolean}} row */
export const place = ({ place, points, kicked }) =>
  h("b", place === 1 && points && !kicked ? "place first" : "place", ordinal(place));

/** @type {(match: MatchView, row: {points: number, gained: number}) => Child} */
export function score(match, row) {
  const [plus, total] = [row.gained, row.points].map((points) => points.toLocaleString(language));
  const gained = row.gained > 0 && match.scoring !== "knockout";
  const label = t("match.gainedLastRound", { gained: row.gained });
  return [
    gained && h("span", { class: "gained", role: "img", "aria-label": label }, `+${plus}`),
    h("b", { class: "total", role: "img", "aria-label": scoreOf(match, row) }, total),
  ];
}
