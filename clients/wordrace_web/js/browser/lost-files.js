/**
 * Loading the page again if its script or style sheet does not come. The line may have dropped, or
 * the request may have reached a node of another version, whose files have other names.
 */

const NOT_FOUND = 404;
// After so many nodes have said that they lack the file, its version has gone.
const DENIALS = 4;

export function recoverLostFiles() {
  /** @type {Promise<void>[]} */
  const searches = [];
  /** @param {Event} event */
  const onError = ({ target }) => {
    if (target instanceof HTMLScriptElement) searches.push(search(target.src));
    if (target instanceof HTMLLinkElement && target.rel === "stylesheet")
      searches.push(search(target.href));
  };
  document.addEventListener("error", onError, true);
  addEventListener("load", async () => {
    // The count outlasts a reload, so a file that never works is not asked for without pause.
    const reloads = history.state?.reloads ?? 0;
    if (!searches.length) return reloads && history.replaceState(null, "");
    await Promise.all([...searches, backOff(reloads)]);
    history.replaceState({ reloads: reloads + 1 }, "");
    location.reload();
  });
}

/**
 * Ends when the file is in the browser's cache, or has gone. It waits out a server that is away,
 * since a reload would then leave the browser's own error page, which never tries again.
 * @param {string} url
 */
async function search(url) {
  for (let tries = 0, denials = 0; denials < DENIALS; ) {
    try {
      const response = await fetch(url, { redirect: "manual" });
      await response.blob();
      if (response.status === NOT_FOUND) denials++;
      // A redirect or a refusal is the host's proxy, which only a reload can satisfy.
      else if (response.status < 500) return;
      else await backOff(tries++);
    } catch {
      await backOff(tries++);
    }
  }
}

/** @param {number} tries */
const backOff = (tries) =>
  new Promise((resolve) => setTimeout(resolve, Math.min(8000, 250 * (2 ** tries - 1))));
