/** Games, boards and times, put into words. */

import { MEANING } from "./marks.js";
import { tiles, upper } from "./spelling.js";

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** @param {number} number */
export const guessCount = (number) => count(number, "guess", "guesses");

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name kept from turning the sentence around it, if it reads right to left */
export const isolated = (name) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

/**
 * "Ada, Bob and Cy", or the first few and how many more.
 * @param {{name: string}[]} people
 */
export function named(people, most = 3) {
  const names = people.map(({ name }) => isolated(name));
  if (names.length > most) names.splice(most - 1, Infinity, `${names.length - most + 1} others`);
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {(string | false | undefined)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((!teen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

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
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)}\u00a0s` : clockFace(ms / 1000);
}

/** @param {number} moment */
export function dateOf(moment) {
  return new Date(moment).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/** @param {number} number of a daily puzzle, which has the same date in every time zone */
export function puzzleDate(number) {
  const day = new Date(Date.UTC(2021, 5, 19 + number));
  return day.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/** @param {View} view */
export function gameTitle({ settings, challenge, quick, round }) {
  if (settings.mode === "daily") return `Daily #${settings.number}`;
  if (challenge) return "Challenge";
  if (settings.mode !== "race") return "Solo";
  return round > 1 ? `Round ${round}` : quick ? "Quick match" : "Race";
}

/** @param {MatchView} match */
export const matchTitle = ({ title, scoring }) =>
  title || (scoring === "knockout" ? "Knockout" : "Match");

/** @param {MatchView} match */
export const roundTitle = ({ round, rounds }) => `Round ${round}${rounds ? ` of ${rounds}` : ""}`;

/**
 * How a board stands, in a few words.
 * @param {{status: string, rows: RowView[], out_of?: string | null}} board
 */
export function boardInWords({ status, rows, out_of }) {
  if (status === "solved") return `Solved in ${rows.length}`;
  if (status === "failed") return out_of ? `Out of ${out_of}` : "Not solved";
  if (status === "resigned") return "Gave up";
  return rows.length ? guessCount(rows.length) : "Thinking";
}

/**
 * A row as a screen reader says it.
 * @param {Line} line
 */
export function rowInWords({ word, marks, state }) {
  if (!marks) return word ? `${word}${state === "pending" ? ", being sent" : ""}` : "hidden";
  const tally = (/** @type {string} */ mark) => marks.split(mark).length - 1;
  if (!word) return `${tally("G")} in the right place, ${tally("Y")} elsewhere`;
  const told = tiles(word).map((tile, at) => `${upper(tile)} ${MEANING[marks[at] ?? ""]}`);
  return `${word}. ${told.join(", ")}`;
}
