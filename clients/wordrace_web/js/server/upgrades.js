/**
 * Moving to the server's version after an upgrade. An open page needs no more files, so it plays
 * on until a reload would cost the player nothing.
 */

import { ROOT } from "../browser/navigation.js";
import { storageWorks } from "../browser/storage.js";
import { onWake } from "../browser/waking.js";
import { on } from "./socket.js";

const LOOK_MS = 1000;
// A board in play, a countdown, something to read or answer, and a request on its way.
const UNDER_WAY = ".arena, .countdown, dialog[open], #toast > *, .busy";

/** @type {Set<Node>} */
const edited = new Set();
let waiting = 0;

export function followUpgrades() {
  addEventListener("input", ({ target }) => {
    for (const field of edited) if (!field.isConnected) edited.delete(field);
    if (target instanceof Node) edited.add(target);
  });
  // The page may have come from the browser's cache, unless it was reloaded. Then it does not ask
  // at once, since behind nodes of two versions each reload could lead to another.
  const { navigation } = performance;
  if (navigation.type !== navigation.TYPE_RELOAD) on("welcome", check, { once: true });
  on("lost", () => on("welcome", check), { once: true });
  // A new server may refuse this version's socket.
  on("lost", check);
  onWake(check);
}

async function check() {
  if (waiting || !(await isOutdated())) return;
  waiting ||= setInterval(async () => {
    if (!isAtRest()) return;
    clearInterval(waiting);
    // A reload while the server is away would leave the browser's own error page.
    const outdated = await isOutdated();
    waiting = 0;
    if (outdated && isAtRest()) location.reload();
    else if (outdated) check();
  }, LOOK_MS);
}

async function isOutdated() {
  const page = await fetch(ROOT, { method: "HEAD", cache: "no-store" }).catch(() => null);
  const build = page?.headers.get("Wordrace-Build");
  return Boolean(build) && build !== document.documentElement.dataset.build;
}

const isAtRest = () =>
  storageWorks &&
  !document.fullscreenElement &&
  !document.querySelector(UNDER_WAY) &&
  ![...edited].some((field) => field.isConnected);
