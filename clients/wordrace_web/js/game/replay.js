/** A finished game, played back. */

import { underClue } from "../boards/clue.js";
import { boardWall } from "../boards/live-boards.js";
import { h, saveFile } from "../browser/dom.js";
import { learnSpelling, spellingOf } from "../server/alphabets.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { answerInCapitals, answerOf, fold } from "../text/spelling.js";
import { gameTitle } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { dated, topBar } from "../widgets/layout.js";
import { playback } from "./playback.js";
import { variants } from "./settings.js";
import { stayInMatch } from "./stay-in-match.js";

/** @param {Visit} visit */
export async function replayScreen({ id, signal }) {
  /** @type {Replay} */
  const replay = await get(`games/${id}/replay`);
  const { game } = replay;
  stayInMatch(game, signal);
  const moves = game.players
    .flatMap(({ rows }) => rows.map(({ ms }) => ms ?? 0))
    .sort((a, b) => a - b);
  const height = Math.max(1, ...game.players.map(({ rows }) => rows.length));
  const wall = boardWall(game, signal, height);
  /** @type {Parameters<typeof playback>[1]} */
  const draw = (until, over) => wall.draw(game.players.map((one) => boardAt(one, until, over)));
  const title = game.settings.mode === "daily" ? gameTitle(game) : t("replay.title");
  return h(
    "div",
    "arena",
    topBar(
      dated(title, game),
      button(t("replay.export"), () => download(replay), "button small"),
      `g/${id}#result`,
    ),
    h(
      "main",
      "replay",
      underClue(game, wall.node),
      h(
        "div",
        "transport stack tight",
        playback(moves, draw, signal),
        h("small", "centred", variants(game)),
        h("small", "centred", await fairness(game)),
      ),
    ),
  );
}

/**
 * @param {PlayerView} player
 * @param {number} until
 * @param {boolean} over
 * @returns {PlayerView}
 */
function boardAt(player, until, over) {
  const rows = player.rows.filter(({ ms }) => (ms ?? 0) <= until);
  const done = over || (player.status === "solved" && rows.length === player.rows.length);
  return done ? player : { ...player, rows, online: true, status: "playing", place: null };
}

/** @param {View} game */
async function fairness(game) {
  const { salt, answer, commitment } = game;
  if (!crypto.subtle) {
    return t("replay.notChecked");
  }
  const text = new TextEncoder().encode(`${salt}:${answer}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const tilesOnly = { ...game, answer_spelling: null };
  if (hex !== commitment) return verdict(false, tilesOnly);
  // The commitment holds only the tiles. Their spelling takes the language's table to check.
  await learnSpelling(game);
  const spelling = spellingOf(game);
  if (game.settings.language && !spelling.language) return verdict(true, tilesOnly);
  const spelt = answerOf(game);
  return verdict(answer === spelt || answer === fold(spelt, spelling), game);
}

/**
 * @param {boolean} matches
 * @param {View} game
 */
function verdict(matches, game) {
  const word = answerInCapitals(game);
  return matches
    ? t("replay.checked", { word })
    : h("strong", "problem", t("replay.mismatch", { word }));
}

/** @param {Replay} replay */
function download(replay) {
  const name = `wordrace-${replay.game.id}.json`;
  saveFile(new File([JSON.stringify(replay)], name, { type: "application/json" }));
}
