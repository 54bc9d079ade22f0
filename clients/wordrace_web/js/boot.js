/**
 * What cannot wait for main.js. The server puts this in the page itself, so it runs before the
 * first paint, and it runs even if no other file arrives.
 */

import { followLook } from "./browser/look.js";
import { recoverLostFiles } from "./browser/lost-files.js";
import { isProjector, placeOf } from "./browser/navigation.js";
import { onDevice } from "./browser/storage.js";
import { isSupported } from "./browser/supported.js";
import { askEarly } from "./server/exchange.js";

/** @type {Record<string, string>} by an address's kind, the route of its record */
const RECORDS = { g: "games", m: "matches", c: "challenges" };

/** The page says "too old" until now, so a browser that cannot even read this script says it. */
function showLoading() {
  document.getElementById("too-old")?.remove();
  document.getElementById("loading")?.removeAttribute("hidden");
}

/** The first screen's requests travel while its script does, and all at once. */
function askForFirstScreen() {
  const { kind = "", id = "" } = placeOf(location.href) ?? {};
  const player = isProjector ? null : /** @type {Credentials | null} */ (onDevice.read("player"));
  const asker = { token: player?.token, stranger: !player };
  if (!player && !isProjector) askEarly("POST", "browser/cookie", { keepalive: true });
  if (RECORDS[kind]) askEarly("GET", `${RECORDS[kind]}/${id}`, asker);
  askEarly("GET", "info", asker);
}

if (isSupported()) {
  document.addEventListener("readystatechange", showLoading, { once: true });
  followLook();
  // The page for an unknown address has only a look.
  if (document.documentElement.dataset.build) {
    recoverLostFiles();
    askForFirstScreen();
  }
}
