/** Games, boards and times, put into words. */

import { language, list, t } from "./catalogue.js";
import { shown, tiles, upper } from "./spelling.js";

/** @param {number} number */
export const guessCount = (number) => t("board.guessCount", { count: number });

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * The mark is for a chat that takes a pasted line's direction from its first letter.
 * @param {string} name kept from turning the sentence around it, if it reads right to left
 */
export const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u200e\u2068${name}\u2069` : name);

/**
 * "Ada, Bob and Cy", or the first few and how many more.
 * @param {{name: string}[]} people
 */
export function named(people, most = 3) {
  const names = people.map(({ name }) => isolated(name));
  if (names.length <= most) return list(names);
  const others = t("game.othersEndingListOfNames", { count: names.length - most + 1 });
  return list([...names.slice(0, most - 1), others]);
}

/** @param {(string | false | undefined)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {(string | false | null | undefined)[]} whole */
export const sentences = (...whole) => whole.filter(Boolean).join(" ");

/** @param {number} seconds */
export function clockFace(seconds) {
  const whole = Math.floor(seconds);
  const two = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${head}:${two(whole)}`;
}

/** @param {number} ms */
export function duration(ms) {
  if (ms >= 60_000) return clockFace(ms / 1000);
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return t("game.secondsAbbreviated", { seconds: (ms / 1000).toLocaleString(language, tenths) });
}

/** @param {number} moment */
export function dateOf(moment) {
  return new Date(moment).toLocaleDateString(language, { dateStyle: "medium" });
}

/** @param {number} moment with its time of day, by this device's clock */
export const momentOf = (moment) =>
  new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {Challenge} homework */
export const homeworkTitle = ({ title }) => title || t("homework.title");

/** @param {Challenge} challenge */
export function closingOf({ closes_at, closed }) {
  if (closes_at === null) return t("homework.noClosingDate");
  return t(closed ? "homework.closed" : "homework.closes", { date: momentOf(closes_at) });
}

/** @param {number} number of a daily puzzle, which has the same date in every time zone */
export function puzzleDate(number) {
  const day = new Date(Date.UTC(2021, 5, 19 + number));
  return day.toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
}

/** @param {View} view */
export function gameTitle({ settings, challenge, quick, round, word_count }) {
  if (settings.mode === "daily") return t("game.title.daily", { number: String(settings.number) });
  if (word_count) return t("game.title.homeworkWord", { round, total: word_count });
  if (challenge) return t("game.title.challenge");
  if (settings.mode !== "race") return t("game.title.solo");
  if (round > 1) return t("game.title.round", { round });
  return quick ? t("game.title.quickMatch") : t("game.title.race");
}

/**
 * What sets a go at a daily apart from the one that everybody had on its day.
 * @param {{practice: boolean, late?: boolean}} go
 */
export const dailyNote = ({ practice, late }) =>
  practice ? t("game.practice") : late ? t("game.fromArchive") : "";

/** @param {MatchView} match */
export const matchTitle = ({ title, scoring }) =>
  title || (scoring === "knockout" ? t("game.title.knockout") : t("game.title.match"));

/** @param {MatchView} match */
export const roundTitle = ({ round, rounds }) =>
  rounds ? t("game.title.roundOf", { round, rounds }) : t("game.title.round", { round });

/**
 * How a board stands, in a few words.
 * @param {{status: string, rows: RowView[], out_of?: string | null}} board
 */
export function boardInWords({ status, rows, out_of }) {
  if (status === "solved") return t("board.solvedInGuesses", { count: rows.length });
  if (out_of === "guesses") return t("board.outOfGuesses");
  if (out_of === "time") return t("board.outOfTime");
  if (status === "failed") return t("board.notSolved");
  if (status === "resigned") return t("board.gaveUp");
  return rows.length ? guessCount(rows.length) : t("board.thinking");
}

/**
 * A row as a screen reader says it.
 * @param {Line} line
 * @param {Spelling} spelling
 */
export function rowInWords({ word: given, marks, state }, spelling) {
  const word = state === "typing" ? (given ?? "") : shown(given ?? "", spelling);
  if (!marks && !word) return t("board.spoken.hiddenRow");
  if (!marks) return state === "pending" ? t("board.spoken.beingSent", { word }) : word;
  const tally = (/** @type {string} */ mark) => marks.split(mark).length - 1;
  if (!word) return t("board.spoken.letterTally", { right: tally("G"), elsewhere: tally("Y") });
  const told = tiles(word).map((tile, at) => letterInWords(upper(tile, spelling), marks[at]));
  return `${word}. ${told.join(", ")}`;
}

/** @type {(letter: string, mark?: string) => string} */
function letterInWords(letter, mark) {
  if (mark === "G") return t("board.spoken.letterRight", { letter });
  if (mark === "Y") return t("board.spoken.letterElsewhere", { letter });
  return t("board.spoken.letterAbsent", { letter });
}
