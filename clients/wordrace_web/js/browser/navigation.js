/** Addresses, and moving between them. A path is relative to the root: `g/ID#replay`, `#stats`. */

/** The server's address as this browser reaches it, with any sub-path. */
export const ROOT = new URL(document.documentElement.dataset.root ?? "", location.href).href;

/** @param {string} path */
export function urlOf(path) {
  return new URL(path, ROOT).href;
}

/**
 * The screen that an address names, or null outside the app. Its `kind` is its path without the
 * id, such as "m", "lists" or "lists/homework".
 * @param {string} href
 */
export function placeOf(href) {
  const url = new URL(href);
  const address = url.origin + url.pathname;
  const found =
    address.startsWith(ROOT) &&
    /^(?:([a-z]|lists)\/([^/]+)(\/[a-z]+)?\/?|(daily|lists)\/?)?$/.exec(address.slice(ROOT.length));
  if (!found) return null;
  const [, record, id = "", page = "", plain = ""] = found;
  return { kind: record ? record + page : plain, id, part: url.hash.slice(1) };
}

/** A page that was loaded as `m/ID?projector` is nobody, whoever plays in this browser. */
export const isProjector =
  placeOf(location.href)?.kind === "m" && new URLSearchParams(location.search).has("projector");

/** @param {string} path */
export function go(path) {
  if (urlOf(path) !== location.href) history.pushState(null, "", urlOf(path));
  showAgain();
}

/**
 * Go on, leaving nothing for the back button to return to.
 * @param {string} path
 */
export function replaceWith(path) {
  history.replaceState(null, "", urlOf(path));
  showAgain();
}

/**
 * Go where a request leads, unless the player has tired of waiting and gone elsewhere.
 * @param {Promise<string>} asked gives the path
 */
export async function goWhenAnswered(asked, move = go) {
  const from = location.href;
  const path = await asked;
  if (location.href === from) move(path);
}

/** Draw the screen of the current address afresh. */
export function showAgain() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Follow links within the app without loading the page again. */
export function interceptLinks() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || elsewhere || link.target || isProjector || !placeOf(link.href)) return;
    event.preventDefault();
    go(link.href);
  });
}
