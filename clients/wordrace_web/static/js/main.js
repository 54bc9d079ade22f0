/** Chooses the screen for the address, and starts everything else. */

import { allowSound, setTitle, watchAttention } from "./attention.js";
import { byId, enter, fill, h } from "./dom.js";
import { currentPlayer, onNewPlayer } from "./identity.js";
import { interceptLinks, placeOf } from "./navigation.js";
import { followPreferences } from "./preferences.js";
import { asRefusal } from "./refusal.js";
import { accountScreen } from "./screens/account.js";
import { archiveScreen } from "./screens/archive.js";
import { challengeScreen } from "./screens/challenge.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardsScreen } from "./screens/leaderboards.js";
import { troubleScreen } from "./screens/notice.js";
import { quickScreen } from "./screens/quick.js";
import { replayScreen } from "./screens/replay.js";
import { reviewScreen } from "./screens/review.js";
import { setupScreen } from "./screens/setup.js";
import { statsScreen } from "./screens/stats.js";
import { welcomeScreen } from "./screens/welcome.js";
import { connect, isConnected, on, stayConnected } from "./socket.js";

/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

/** @type {Map<string, Screen>} */
const SCREENS = new Map(
  Object.entries({
    race: setupScreen,
    solo: setupScreen,
    challenge: setupScreen,
    quick: quickScreen,
    archive: archiveScreen,
    stats: statsScreen,
    leaderboards: leaderboardsScreen,
    settings: accountScreen,
  }),
);
// A blip that mends itself sooner than this is not worth a banner.
const BANNER_DELAY_MS = 700;

let stay = new AbortController();

/**
 * @param {string} kind
 * @param {string} part
 * @returns {Screen}
 */
function screenFor(kind, part) {
  if (kind === "c") return challengeScreen;
  if (kind === "g")
    return part === "replay" ? replayScreen : part === "review" ? reviewScreen : gameScreen;
  return currentPlayer() ? (SCREENS.get(part) ?? homeScreen) : welcomeScreen;
}

async function show() {
  stay.abort();
  stay = new AbortController();
  const { kind = "", id = "", part = "" } = placeOf(location.href) ?? {};
  const visit = { id, part, signal: stay.signal };
  const app = byId("app");
  app.inert = true;
  let screen;
  try {
    screen = await screenFor(kind, part)(visit);
  } catch (error) {
    screen = troubleScreen(asRefusal(error), visit);
  }
  if (visit.signal.aborted) return;
  app.inert = false;
  fill(app, screen);
  setTitle(screen.querySelector("h1")?.textContent ?? "Wordrace");
  enter(screen);
}

function showConnection() {
  const banner = byId("connection");
  if (isConnected()) fill(banner);
  else if (!banner.firstChild) fill(banner, h("p", "", "Reconnecting…"));
}

followPreferences();
watchAttention();
interceptLinks();
addEventListener("click", allowSound, { once: true });
addEventListener("popstate", show);
on("lost", () => setTimeout(showConnection, BANNER_DELAY_MS));
on("welcome", showConnection);
onNewPlayer(() => {
  connect();
  show();
});
stayConnected();
show();
