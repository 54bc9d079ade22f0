/** The player's own board, the keyboard and the rivals, on one screen that never scrolls. */

import { board } from "../boards/board.js";
import { underClue } from "../boards/clue.js";
import { keepFitted } from "../boards/fit-tiles.js";
import { guessField } from "../boards/guess-field.js";
import { helpButton } from "../boards/how-to-play.js";
import { keyboard } from "../boards/keyboard.js";
import { rivalStrip } from "../boards/live-boards.js";
import { h, redraw, setText } from "../browser/dom.js";
import { announce } from "../browser/notifications.js";
import { inTab } from "../browser/storage.js";
import { controls } from "../lobby/controls.js";
import { spellingOf } from "../server/alphabets.js";
import { can, mySeat, rivalsOf, winnerOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { winMessage } from "../text/marks.js";
import { BLANK, readsRightToLeft, tiles, upper } from "../text/spelling.js";
import {
  boardInWords,
  dotted,
  gameTitle,
  isolated,
  named,
  rowInWords,
  sentences,
} from "../text/wording.js";
import { dated, topBar } from "../widgets/layout.js";
import { raceClock } from "../widgets/timers.js";
import { ACTIONS, nextSteps } from "./actions.js";
import { homeworkOf } from "./next-word.js";
import { pendingGuesses } from "./pending-guesses.js";
import { settingChips, variants } from "./settings.js";
import { stakes } from "./stakes.js";

const LARGEST_TILE = 76;
// With many guesses, the board folds into columns rather than shrink below this.
const SMALL_TILE = 30;
// Buttons take the keyboard's place. Any sooner, the finger that pressed Enter would press one.
const SETTLE_MS = 800;

/**
 * @param {View} view
 * @param {Alphabet} alphabet
 * @param {AbortSignal} signal
 * @param {Frame} [frame]
 * @returns {Live}
 */
export function playScreen(view, alphabet, signal, frame) {
  const { settings } = view;
  const grid = board(settings.length, settings.max_guesses, view);
  const field = guessField(view, alphabet, { onChange: typed, onSubmit: submit }, signal);
  const keys = keyboard(alphabet, { type: field.type, erase: field.erase, submit });
  const guesses = pendingGuesses(view, signal, handBack);
  const rivals = settings.mode === "race" ? rivalStrip(view, signal) : null;
  const { clock, countdown } = raceClock(() => view, signal);
  const message = h("p", "message");
  const area = h("div", "area", grid.node, countdown, field.node);
  const after = h("div", "after stack tight centred");
  const tools = h("span", "spread");
  const node = h(
    "div",
    "arena",
    topBar(
      frame?.title ?? dated(gameTitle(view), view),
      [clock, tools, helpButton(settingChips(settings))],
      homeworkOf(view),
    ),
    frame?.banner,
    h(
      "main",
      rivals ? "play racing" : "play",
      rivals?.node,
      underClue(view, area),
      message,
      h("div", "desk", keys.node, after),
    ),
  );
  if (readsRightToLeft(alphabet.keyboard[0]?.[0] ?? "", alphabet.spelling)) grid.node.dir = "rtl";
  keepFitted(area, tileSize, signal);
  grid.onTap(field.pointAt);
  let complaint = "";
  // Words behind a refused one were chosen on a premise that failed, so each needs a new Enter.
  const heldKey = `held:${view.id}:${view.you}`;
  let held = /** @type {string[]} */ (inTab.read(heldKey) ?? []);

  const played = () => mySeat(view)?.rows ?? [];
  // A word can be typed ahead during the countdown.
  const isOpen = () =>
    view.status === "countdown" ? mySeat(view)?.status === "playing" : can(view, "guess");
  const nextRow = () => played().length + guesses.after(played().length).length + 1;

  /** @type {Parameters<typeof keepFitted>[1]} */
  function tileSize(columns, width, height) {
    if (columns > 1 && height / settings.max_guesses >= SMALL_TILE) return 0;
    const across = width / (columns * settings.length + (columns - 1) / 2);
    return Math.min(LARGEST_TILE, across, height / Math.ceil(settings.max_guesses / columns));
  }

  function typed() {
    complaint = strayComplaint();
    if (complaint) announce(complaint);
    draw();
  }

  function strayComplaint() {
    const letter = field.stray();
    return letter
      ? t("board.wrongAlphabet", { letter: isolated(upper(letter, alphabet.spelling)) })
      : "";
  }

  function submit() {
    const word = field.word();
    if (!word || !isOpen() || nextRow() > settings.max_guesses) return;
    if (field.stray()) return refuse(strayComplaint());
    if (word.includes(BLANK)) return refuse(t("play.fillBlanks"));
    if (tiles(word).length < settings.length) return refuse(t("play.notEnoughLetters"));
    guesses.add({ word, row: nextRow() });
    takeUp(held);
  }

  /** @param {string[]} words the first goes into the row being typed, and the rest wait below */
  function takeUp([word = "", ...rest]) {
    held = rest;
    inTab.write(heldKey, held.length ? held : null);
    field.set(word);
  }

  /** @type {Parameters<typeof pendingGuesses>[2]} */
  function handBack(words, why) {
    if (!isOpen()) return;
    takeUp([...words, field.word(), ...held].filter(Boolean));
    refuse(why);
  }

  /** @param {string} why */
  function refuse(why) {
    complaint = why;
    draw();
    grid.shake(nextRow() - 1);
    announce(why);
  }

  function draw() {
    /** @type {Line[]} */
    const lines = [...played()];
    if (isOpen()) {
      for (const { word } of guesses.after(lines.length))
        lines.push({ word, marks: null, state: "pending" });
      lines.push({ word: field.word(), marks: null, state: "typing", cursor: field.cursor() });
      for (const word of held) lines.push({ word, marks: null, state: "held" });
    }
    grid.draw(lines.slice(0, settings.max_guesses));
    setText(message, complaint || situation(view, variants(view, frame)));
    message.classList.toggle("refused", Boolean(complaint));
  }

  function offerNextSteps() {
    if (view.status === "finished") return; // the result is about to replace this screen
    keys.node.classList.add("spent");
    const open = rivalsOf(view).filter(({ status, away }) => status === "playing" && !away);
    // In a big race, the view lists only the leaders.
    const names = view.players.length === view.player_count && named(open);
    const waiting = names
      ? t("play.waitingForNames", { names, count: open.length })
      : t("play.waitingForOthers");
    redraw(after, [view.rematch_status, view.in_rematch, view.actions, waiting], () => [
      h("p", "", waiting),
      frame?.after ?? nextSteps(view, signal),
    ]);
  }

  return {
    node,
    update(next) {
      for (const news of changes(view, next)) announce(news);
      const rows = played().length;
      const begun = view.status === "countdown" && next.status === "playing";
      view = next;
      if (begun || !isOpen() || played().length > rows) complaint = "";
      draw();
      keys.draw(played());
      rivals?.draw(rivalsOf(view), view.player_count - 1, view.field?.danger);
      redraw(tools, [view.actions, stakes(view)], () => controls(ACTIONS.topBar, view, signal));
      field.node.disabled = !isOpen();
      if (!isOpen()) setTimeout(offerNextSteps, SETTLE_MS);
    },
  };
}

/**
 * The line under the board.
 * @param {View} view
 * @param {string} [terms] its `variants`
 */
function situation(view, terms) {
  const me = mySeat(view);
  const winner = winnerOf(view);
  const { max_guesses } = view.settings;
  if (me?.status === "solved") {
    const won = view.outcome?.you === "won" && view.player_count > 1;
    const yours = view.match ? t("match.roundYouWin") : t("play.youWin");
    return sentences(winMessage(me.rows.length, max_guesses), won && yours);
  }
  if (me && me.status !== "playing") return boardInWords(me);
  const rule = view.quick && view.settings.win !== "first" ? t("play.fewestWin") : "";
  const unrated = view.quick && !view.rated && t("play.unrated");
  if (view.status === "countdown") return dotted(rule || t("play.getReady"), unrated, terms);
  if (winner) {
    const name = isolated(winner.name);
    return view.match ? t("play.rivalHasWonRound", { name }) : t("play.rivalHasWon", { name });
  }
  return dotted(terms, rule);
}

/**
 * What a screen reader should say about a new view.
 * @param {View} before
 * @param {View} view
 */
function* changes(before, view) {
  if (before.status === "countdown" && view.status === "playing") yield t("play.go");
  for (const player of view.players) {
    const earlier = before.players.find(({ id }) => id === player.id);
    const mine = player.id === view.you;
    // In a crowd, rivals' news would drown the player's own.
    if (!earlier || (!mine && view.player_count > 4)) continue;
    for (const [index, row] of player.rows.entries()) {
      if (index < earlier.rows.length) continue;
      const told = { number: index + 1, letters: rowInWords(row, spellingOf(view)) };
      yield mine
        ? t("board.spoken.row", told)
        : t("board.spoken.rivalsRow", { name: player.name, ...told });
    }
    if (player.status !== earlier.status)
      yield mine
        ? situation(view)
        : t("board.spoken.rivalsStatus", { name: player.name, status: boardInWords(player) });
  }
}
