/** The player's choice of the page's language. It is a cookie, since the server picks the text. */

import { ROOT } from "./navigation.js";

const COOKIE = "wordrace_language";
const LIFE_SECONDS = 400 * 24 * 3600;

/** A language's code, or "" to follow the browser. */
export const chosenLanguage = () =>
  new RegExp(`(?:^|; )${COOKIE}=([a-z]+)`).exec(document.cookie)?.[1] ?? "";

/**
 * Load the page again in this language.
 * @param {string} code
 * @returns {boolean} false if the browser blocks cookies
 */
export function chooseLanguage(code) {
  store(code);
  if (chosenLanguage() !== code) return false;
  location.reload();
  return true;
}

/** Safari ends a script's cookie a week after it was written, so each visit writes it again. */
export function keepChosenLanguage() {
  if (chosenLanguage()) store(chosenLanguage());
}

/** @param {string} code */
function store(code) {
  const life = code ? LIFE_SECONDS : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${COOKIE}=${code}; Path=${new URL(ROOT).pathname}; Max-Age=${life}; SameSite=Lax`;
}
