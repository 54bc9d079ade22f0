/** The house bots' names, which the server gives in English. */

import { t } from "./catalogue.js";

/** @type {Record<string, string>} */
const NAMES = {
  random: "bot.random",
  frequency: "bot.frequency",
  vowels: "bot.vowels",
  entropy: "bot.entropy",
  expert: "bot.expert",
};
// A copy has a number, and a leaderboard adds a label. Any other name is one that a host gave.
const AS_GIVEN = /^(\w+)((?: \d+)*)( \(house\))?$/;

/** @param {string} strategy */
export const botName = (strategy) => t(NAMES[strategy] ?? strategy);

/** @param {string} id */
export const isHouseBot = (id) => id.startsWith("house-");

/**
 * A reviver for whatever the server sends, so that no screen meets a house bot's English name.
 * @type {(key: string, value: any) => unknown}
 */
export function withBotNames(_, value) {
  if (typeof value?.id !== "string" || !isHouseBot(value.id)) return value;
  const [, word, number, label] = AS_GIVEN.exec(value.name) ?? [];
  const [, strategy = ""] = value.id.split("-");
  if (word?.toLowerCase() !== strategy) return value;
  const name = botName(strategy) + number;
  return { ...value, name: label ? t("bot.ofTheHouse", { name }) : name };
}
