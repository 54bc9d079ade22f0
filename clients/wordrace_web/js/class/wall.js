/** The projector's table: every name at once, as large as the screen allows. */

import { keepFitted } from "../boards/fit-tiles.js";
import { fill, h, redraw, styled } from "../browser/dom.js";
import { hasScores } from "../lobby/messages.js";
import { teamTag } from "../lobby/teams.js";
import { countedRound } from "../match/panels.js";
import { learnSpelling, spellingOf } from "../server/alphabets.js";
import { isOver, members } from "../server/view.js";
import { language, t } from "../text/catalogue.js";
import { guessCount } from "../text/wording.js";
import { icon } from "../widgets/icons.js";
import { panel } from "../widgets/layout.js";
import { liveRound } from "./progress.js";

// The room that an entry needs with its gap, in multiples of its type size.
const ENTRY = { width: 11, widthWithTeam: 14, height: 1.8 };
const STATES = {
  "in danger": t("projector.playerIsInDanger"),
  solved: t("projector.playerHasSolved"),
  "not solved": t("projector.playerHasNotSolved"),
  first: t("projector.playerIsFirst"),
  out: t("projector.playerIsOut"),
  away: t("projector.playerIsAway"),
  watching: t("projector.playerIsWatching"),
};

/**
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
export function nameWall(signal) {
  const list = h("ol", { "aria-label": t("match.table") });
  const node = h("div", "names", list);
  let shown = 0;
  let across = ENTRY.width;
  /** @type {Parameters<typeof keepFitted>[1]} */
  const typeSize = (columns, width, height) => {
    const rows = Math.max(5, Math.ceil(shown / columns));
    return Math.min(width / columns / across, height / rows / ENTRY.height);
  };
  const arrange = keepFitted(node, typeSize, signal);
  return {
    node,
    update(scene) {
      const round = liveRound(scene);
      if (round)
        learnSpelling(round).then(() =>
          list.classList.toggle("leftward", spellingOf(round).right_to_left),
        );
      const rows = onTheWall(scene);
      const needed = scene.match.teams.length ? ENTRY.widthWithTeam : ENTRY.width;
      if (rows.length !== shown || needed !== across) {
        across = needed;
        shown = rows.length;
        fill(
          styled(list, { count: shown }),
          rows.map(() => h("li")),
        );
        arrange();
      }
      for (const [index, row] of rows.entries())
        drawEntry(/** @type {HTMLElement} */ (list.children[index]), row, scene);
    },
  };
}

export const teamWall = () =>
  panel(
    "team-totals",
    ({ match }) => [match.teams, hasScores(match)],
    (_, { match }) =>
      match.teams.map(({ team, points }) =>
        h("p", "", teamTag(team), hasScores(match) && [" ", points.toLocaleString(language)]),
      ),
  );

/**
 * A knockout shows those who go out once, and then gives their room to the survivors.
 * @param {Scene} scene
 */
function onTheWall(scene) {
  const { match } = scene;
  if (!hasScores(match)) return members(match).toSorted((a, b) => (a.team ?? 0) - (b.team ?? 0));
  const fallen = match.status === "between" ? countedRound(scene)?.field?.danger : [];
  return members(match).filter(({ id, out }) => !out || isOver(match) || fallen?.includes(id));
}

/** @type {(item: HTMLElement, row: Standing, scene: Scene) => void} */
function drawEntry(item, row, scene) {
  const { match } = scene;
  const round = liveRound(scene);
  const board = round?.field?.progress.find(({ id }) => id === row.id);
  const scored = hasScores(match);
  const knockout = match.scoring === "knockout";
  const placed = knockout ? isOver(match) : scored;
  const state = stateOf(row, board, scene);
  const gained = match.status === "between" && !knockout && row.gained;
  const guesses = round?.settings.max_guesses ?? 1;
  const offline = !row.online && !row.out && !isOver(match);
  item.dataset.state = state;
  item.classList.toggle("offline", offline);
  styled(item, {
    found: (board?.found ?? 0) / (round?.settings.length ?? 1),
    used: (board?.guesses ?? 0) / guesses,
    guesses,
  });
  redraw(item, [row, state, offline, placed, gained, board?.guesses], () => [
    placed && h("span", "rank", String(row.place)),
    h("bdi", "", row.name),
    row.team ? teamTag(row.team) : null,
    h("span", "unseen", ` ${state && STATES[state]} `, board && guessCount(board.guesses)),
    offline &&
      h("span", { role: "img", "aria-label": t("projector.playerIsOffline") }, icon("offline")),
    state === "solved" && icon("check"),
    state === "in danger" && h("b", { "aria-hidden": "true" }, "!"),
    state === "not solved" && icon("close"),
    gained ? h("span", "plus", `+${gained}`) : null,
    scored && !knockout && h("b", "", String(row.points)),
  ]);
}

/** @type {(row: Standing, board: Progress | undefined, scene: Scene) => keyof typeof STATES | ""} */
function stateOf(row, board, scene) {
  const { match } = scene;
  if (liveRound(scene)?.field?.danger.includes(row.id)) return "in danger";
  if (board && board.status !== "playing")
    return board.status === "solved" ? "solved" : "not solved";
  const leading = row.place === 1 && row.points > 0;
  if (isOver(match)) return leading ? "first" : "";
  if (row.out) return "out";
  if (row.away) return "away";
  if (match.status === "playing") return board ? "" : "watching";
  return leading && match.scoring !== "knockout" ? "first" : "";
}
