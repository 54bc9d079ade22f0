/** Finding a code or a link in whatever was typed or pasted. */

// Four characters of a code, which has no 0, O, 1, I or L.
const GROUP = "[2-9A-HJKMNP-Z]{4}";
const CODE = new RegExp(`\\b${GROUP}[ -]?${GROUP}\\b`, "gi");
// A recovery code has eight groups. One that has lost a few is still most of a secret.
const RECOVERY = new RegExp(`\\b(${GROUP}[ -]?){8}(?!\\w)|(${GROUP}-){4}[\\w-]+`, "i");
const BOT = /\/b\/([a-z\d]{12}|house-[a-z]+)(?![\w-])/i;
const RECORD = /\/[gcml]\/([a-z\d]+)\/?(?:\?[\w=&%+-]*)?(#[a-z]+(?:\/[\d-]+)?)?/gi;
const DAILY = /\/daily\/?(\?[\w=&%+-]*(?:\.[\w=&%+-]+)*)?(?![\w/-])/i;

/**
 * `address` and `fragment` are those of a link. That of a daily or a bot has a `path` and no code.
 * @typedef {{code: string, address?: string, fragment?: string, path?: string, recovery?: boolean}} Found
 */

/**
 * @param {string} pasted
 * @returns {Found | null}
 */
export function findCode(pasted) {
  // Chats and keyboards bring invisible marks, long dashes and full-width letters.
  const text = pasted
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Pd}/gu, "-");
  const links = text.split(/\s+/).flatMap(linkIn);
  const link =
    links.find(({ code }) => code.match(CODE)) ?? links.find(({ code }) => !code) ?? links[0];
  if (link) return link;
  const [recovery] = text.match(RECOVERY) ?? [];
  if (recovery) return { code: recovery.trim(), recovery: true };

  // "Saturday" has the shape of a code, so amid other words a code needs capitals or a digit.
  const shaped = text.match(CODE) ?? [];
  const bare = text.replace(/[\s\p{P}]/gu, "");
  const code =
    shaped.find((found) => found === found.toUpperCase() && /\d/.test(found)) ??
    shaped.find((found) => /\d/.test(found)) ??
    shaped.find((found) => found === found.toUpperCase()) ??
    (/^\w{1,12}$/.test(bare) && bare);
  return code ? { code: code.replace(/\W/g, "") } : null;
}

/**
 * @param {string} word
 * @returns {Found[]}
 */
function linkIn(word) {
  const record = [...word.matchAll(RECORD)].at(-1);
  const found = record ?? DAILY.exec(word) ?? BOT.exec(word);
  if (!found) return [];
  const [path, first = "", fragment = ""] = found;
  const before = word.slice(0, found.index);
  const server = before
    .split(/(?=https?:\/\/)/i)
    .at(-1)
    ?.replace(/^[^\w[]+/, "");
  const address = server ? server + path : "";
  if (!record)
    return [{ code: "", address, path: BOT.test(path) ? `b/${first}` : `daily${first}` }];
  return [{ code: first, address, fragment: fragment.toLowerCase() }];
}
