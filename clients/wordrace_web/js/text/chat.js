/** Text for a chat, which fits one message and in which a name stays a name, as `wordrace.chat`. */

import { t } from "./catalogue.js";
import { isolated } from "./wording.js";

const MAX_MESSAGE = 1990;
const SIGNS = new RegExp(
  [
    /[@#<>*_~`|[\]\\]/,
    /[:.。．｡](?=[^ ])|\/(?=\/)/,
    /&(?=[a-zA-Z0-9]+;)/,
    /^[-+](?![^ ])|^[0-9]+[.)]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
// Apart from the rest, since Safari before 16.4 cannot look behind.
const WITHIN_A_WORD = /^[a-zA-Z0-9]_[a-zA-Z0-9]$/;
const TO_FULL_WIDTH = "＠".charCodeAt(0) - "@".charCodeAt(0);

/** @param {string} sign */
const twin = (sign) =>
  ".。．｡".includes(sign) ? "\u2024" : String.fromCharCode(sign.charCodeAt(0) + TO_FULL_WIDTH);

/** @param {string} text a name or a title, which then makes no mention, link or formatting */
export const chatText = (text) =>
  isolated(
    text.replace(SIGNS, (found, at) =>
      WITHIN_A_WORD.test(text.slice(at - 1, at + 2))
        ? found
        : found.slice(0, -1) + twin(found.slice(-1)),
    ),
  );

/**
 * As many rows as fit between other lines, and how many of `total` were left out.
 * @param {string[]} before
 * @param {string[]} rows
 * @param {string[]} after
 */
export function chatMessage(before, rows, after, total = rows.length) {
  for (let shown = rows.length; ; shown--) {
    const more = shown < total ? [t("match.morePlayers", { count: total - shown })] : [];
    const text = [...before, ...rows.slice(0, shown), ...more, ...after].join("\n").trim();
    if (text.length <= MAX_MESSAGE || !shown) return text;
  }
}
