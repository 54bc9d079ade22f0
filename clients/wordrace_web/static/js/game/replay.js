/** A finished game, played back. */

import { boardWall } from "../boards/live-boards.js";
import { h, redraw, setText } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { tick } from "../server/server-time.js";
import { upper } from "../text/spelling.js";
import { clockFace } from "../text/wording.js";
import { button, iconButton } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";
import { topBar } from "../widgets/layout.js";

// A game with no clock may have lain untouched for days.
const LONGEST_WAIT_MS = 60_000;

/** @param {Visit} visit */
export async function replayScreen({ id, signal }) {
  /** @type {Replay} */
  const replay = await get(`games/${id}/replay`);
  const { game } = replay;
  const moves = game.players.flatMap(({ rows }) => rows.map(({ ms }) => ms)).sort((a, b) => a - b);
  const end = (moves.at(-1) ?? 0) + 1;
  const height = Math.max(1, ...game.players.map(({ rows }) => rows.length));
  const wall = boardWall({ ...game.settings, max_guesses: height }, signal);
  const scrubber = h("input", {
    type: "range",
    min: 0,
    max: end,
    step: "any",
    "aria-label": "Time",
  });
  const time = h("span", "clock");
  const toggle = iconButton("play", "Play", () => seek(at < end ? at : 0, !playing));
  let at = 0;
  let playing = true;
  let speed = 4;
  let drawnAt = performance.now();
  let shown = -1;

  /**
   * @param {number} ms
   * @param {boolean} play
   */
  function seek(ms, play) {
    at = Math.min(ms, end);
    playing = play && at < end;
    scrubber.value = String(at);
    scrubber.setAttribute("aria-valuetext", `${clockFace(at / 1000)} of ${clockFace(end / 1000)}`);
    setText(time, clockFace(at / 1000));
    toggle.title = playing ? "Pause" : "Play";
    toggle.setAttribute("aria-label", toggle.title);
    redraw(toggle, playing, () => icon(playing ? "pause" : "play"));
    const made = moves.filter((move) => move < at).length + Number(at === end);
    if (made !== shown) wall.draw(game.players.map((player) => boardAt(player, at, at === end)));
    shown = made;
  }

  scrubber.addEventListener("input", () => seek(Math.round(scrubber.valueAsNumber), false));
  seek(0, true);
  tick(signal, () => {
    const passed = performance.now() - drawnAt;
    drawnAt += passed;
    if (!playing) return;
    const next = moves.find((move) => move >= at) ?? end;
    seek(Math.max(at + speed * passed, game.ends_at ? 0 : next - LONGEST_WAIT_MS), true);
  });

  const speeds = choice("Speed", "speed", { 1: "1×", 4: "4×", 16: "16×" }, "4", (value) => {
    speed = Number(value);
  });
  return h(
    "div",
    "arena",
    topBar(
      "Replay",
      button("Export", () => download(replay), "button small"),
      `g/${id}#result`,
    ),
    h(
      "main",
      "replay",
      wall.node,
      h(
        "div",
        "transport stack tight",
        h("div", "spread", toggle, scrubber, time),
        speeds,
        h("small", "centred", await fairness(game)),
      ),
    ),
  );
}

/**
 * @param {PlayerView} player
 * @param {number} at
 * @param {boolean} over
 * @returns {PlayerView}
 */
function boardAt(player, at, over) {
  const rows = player.rows.filter(({ ms }) => ms < at);
  const done = over || (player.status === "solved" && rows.length === player.rows.length);
  return done ? player : { ...player, rows, online: true, status: "playing", place: null };
}

/** @param {View} game */
async function fairness({ salt, answer, commitment }) {
  if (!crypto.subtle) {
    return "Not checked: a browser can verify the word's commitment only over HTTPS. Export the game and run wordrace replay.";
  }
  const text = new TextEncoder().encode(`${salt}:${answer}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const word = upper(answer ?? "");
  return hex === commitment
    ? `Checked: ${word} matches the game's commitment.`
    : h("strong", "problem", `Warning: ${word} does not match the game's commitment.`);
}

/** @param {Replay} replay */
function download(replay) {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(replay)], { type: "application/json" }),
  );
  h("a", { href, download: `wordrace-${replay.game.id}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
