/** A round being played or watched, under a strip that says how the match stands. */

import { h } from "../browser/dom.js";
import { playScreen } from "../game/play.js";
import { spectateScreen } from "../game/spectate.js";
import { controlRow } from "../lobby/controls.js";
import { heldNote, myPart, namesOf } from "../lobby/messages.js";
import { roster } from "../lobby/roster.js";
import { myPartNote } from "../lobby/screen.js";
import { alphabetOf } from "../server/alphabets.js";
import { asRefusal } from "../server/refusal.js";
import { pause, tick } from "../server/server-time.js";
import { members, myRow } from "../server/view.js";
import { rich, t } from "../text/catalogue.js";
import { wordsOf } from "../text/dictionaries.js";
import { PLAIN } from "../text/spelling.js";
import { dotted, matchTitle, roundTitle } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { assembled, panel } from "../widgets/layout.js";
import { ACTIONS } from "./actions.js";
import { myStanding, myTeamStanding } from "./messages.js";
import { countedWord, lastBoards, lastWord, roundClue } from "./panels.js";
import { teamTable } from "./team-table.js";

const RETRY_MS = 1000;
// Any more, and the strip would take its room from the board.
const MOST_LETTERS = 30;

/**
 * @param {MatchView} match
 * @param {View} round
 * @param {AbortSignal} signal
 * @returns {Promise<Live<Scene>>}
 */
export async function roundScreen(match, round, signal) {
  const lines = panel("caption", news, ([first, second]) => [
    h("strong", "", first),
    h("small", "", second),
  ]);
  const sheet = assembled((use) =>
    h(
      "div",
      "stack match",
      use(myPartNote()),
      use(controlRow(signal, ACTIONS.dock, ACTIONS.round, ACTIONS.hosting)),
      use(lastWord()),
      use(roundClue()),
      use(teamTable(signal)),
      use(roster(signal)),
      use(lastBoards()),
      h("p", "centred", rich("match.codeIs", { code: h("span", "code", match.id) })),
      use(controlRow(signal, ACTIONS.exits)),
    ),
  );
  const open = () => openDialog(matchTitle(match), sheet.node);
  const strip = button(
    [lines.node, h("span", "opener", icon("cup"), t("match.table"))],
    open,
    "spread",
  );
  const after = controlRow(signal, ACTIONS.round);
  const frame = {
    title: roundTitle(match),
    words: wordsOf(round.settings, match.any_letters),
    banner: h("nav", { class: "strip", "aria-label": t("match.stripLabel") }, strip),
    after: after.node,
  };
  const game =
    round.you && match.you
      ? playScreen(round, await patientAlphabet(round, signal), signal, frame)
      : spectateScreen(round, signal, frame);
  /** @type {Scene | undefined} */
  let latest;
  tick(signal, () => latest?.match.held_until && lines.update(latest));
  return {
    node: game.node,
    update(scene) {
      const view = [scene.round, scene.last].find((view) => view?.id === round.id);
      // Being first in a knockout's round wins nothing, so the boards announce no winner.
      const knockout = scene.match.scoring === "knockout";
      if (view) game.update(knockout ? { ...view, winner: null, outcome: null } : view);
      // The points of this round belong to the screen that follows.
      if (scene.match.status !== "playing" || !scene.round) return;
      latest = scene;
      strip.classList.toggle("alarm", inDanger(scene));
      for (const piece of [lines, sheet, after]) piece.update(scene);
    },
  };
}

/**
 * The round is running, so a lost request is made again rather than reported.
 * @param {View} round
 * @param {AbortSignal} signal
 */
async function patientAlphabet(round, signal) {
  while (!signal.aborted) {
    try {
      return await alphabetOf(round);
    } catch (error) {
      if (!asRefusal(error).temporary) throw error;
      await pause(RETRY_MS);
    }
  }
  return { alphabet: [], keyboard: [], spelling: PLAIN };
}

/** @param {Scene} scene */
const inDanger = ({ match, round }) => Boolean(round?.field?.danger.includes(match.you ?? ""));

/**
 * The strip's two lines: what matters most to the viewer now, and how the last round went.
 * @param {Scene} scene
 */
function news(scene) {
  const { match, round } = scene;
  const word = countedWord(scene);
  const gained = match.scoring !== "knockout" && myRow(match)?.gained;
  const before =
    word &&
    (gained ? t("match.previousWordAndGain", { word, gained }) : t("match.previousWord", { word }));
  const { cut = null, danger = [] } = round?.field ?? {};
  const standing =
    match.round > 1 || cut !== null
      ? myStanding(match)
      : t("match.playerCount", { count: members(match).length });
  const threat = inDanger(scene) && t("match.youAreInDanger");
  const others = danger.filter((id) => id !== match.you);
  const names = namesOf(match, danger);
  const crowd = t("match.playerCount", { count: danger.length });
  const cutLine = others.length
    ? t("match.playersInDanger", { names: names.length > MOST_LETTERS ? crowd : names })
    : cut !== null && (cut > 1 ? t("match.bestStay", { count: cut }) : t("match.onlyBestStays"));
  return [
    (!scene.offline && threat) ||
      myPart(scene) ||
      myTeamStanding(match) ||
      standing ||
      matchTitle(match),
    heldNote(match) ||
      dotted(!others.length && (before || ""), cutLine) ||
      (match.round === 1 ? match.title : ""),
  ];
}
