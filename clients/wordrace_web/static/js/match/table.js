/** The table of a match: everybody's place, points and state, and the host's way to remove them. */

import { h, redraw, setText } from "../browser/dom.js";
import { can, isOver } from "../game/view.js";
import { ordinal, t } from "../text/catalogue.js";
import { dateOf, dotted } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { nameTag } from "../widgets/layout.js";
import { controls } from "./actions.js";
import { scoreOf } from "./messages.js";
import { members } from "./view.js";

const UNFOLDED = 10;
const STATES = {
  kicked: t("match.playerWasRemoved"),
  left: t("match.playerHasLeft"),
  out: t("match.playerIsOut"),
  danger: t("match.playerIsInDanger"),
  away: t("match.playerIsAway"),
  ready: t("match.playerIsReady"),
  unready: t("match.playerIsNotReady"),
};

/**
 * A long table folds to its top, with the viewer's own row and, at the end, every joint winner.
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
export function matchTable(signal) {
  const heading = h("h2");
  const list = h("ol", { class: "list table", "aria-label": t("match.table") });
  /** @type {Map<string, HTMLElement>} */
  const items = new Map();
  // A kick is for good, so once there are points to lose, one stray tap must not be enough.
  let removing = false;
  let whole = false;
  /** @type {Scene} */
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

  /** @param {Scene} scene */
  function update(scene) {
    latest = scene;
    const { match } = scene;
    const lobby = match.status === "lobby";
    const scored = match.round > (match.status === "playing" ? 1 : 0);
    more.hidden = lobby || removing || match.standings.length <= UNFOLDED + 2;
    setText(
      more,
      whole
        ? t("match.showFewerPlayers")
        : t("match.showAllPlayers", { total: match.standings.length }),
    );
    const title = isOver(match) ? t("match.finalTable") : t("match.table");
    setText(heading, lobby ? t("match.playersHeading", { total: members(match).length }) : title);
    setText(toggle, removing ? t("match.doneRemoving") : t("match.removePlayers"));
    kept.hidden = !scored || match.status === "playing";
    setText(kept, t("match.keptUntil", { date: dateOf(match.expires_at ?? 0) }));
    toggle.hidden = lobby || !can(match, "kick");

    // Each row is redrawn alone, so that one player's news swallows no tap on another's button.
    for (const [index, row] of match.standings.entries()) {
      const item = items.get(row.id) ?? h("li", "spread");
      items.set(row.id, item);
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
      const state = stateOf(row, scene);
      const note = dotted(
        state && STATES[state],
        row.id === match.host && !isOver(match) && t("match.playerIsHost"),
      );
      const removable = (lobby || removing) && !row.kicked && row.id !== match.you;
      const inSight =
        index < UNFOLDED || row.id === match.you || (isOver(match) && row.place === 1);
      item.hidden = !more.hidden && !whole && !inSight;
      item.dataset.state = state;
      redraw(item, [row, note, scored, removable, match.actions], () => [
        scored && place(row),
        lobby && h("span", row.ready ? "lamp on" : "lamp", row.ready && icon("check")),
        h("span", "caption", nameTag(row), h("small", "", note)),
        scored && score(match, row),
        removable && controls("besideRival", match, signal, row),
      ]);
    }
    for (const gone of [...list.children].slice(match.standings.length)) gone.remove();
  }
  return {
    node: h("section", "card stack tight", h("div", "spread", heading, toggle), list, more, kept),
    update,
  };
}

/** @type {(row: Standing, scene: Scene) => keyof typeof STATES | ""} */
function stateOf(row, { match, round }) {
  if (row.left) return row.kicked ? "kicked" : "left";
  if (isOver(match)) return "";
  if (row.out) return "out";
  if (match.status === "playing" && round?.field?.danger.includes(row.id)) return "danger";
  if (row.away) return "away";
  if (match.status === "playing" || !match.settings.host_plays) return "";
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
