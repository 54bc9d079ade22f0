/** Chooses the screen for the address, and starts everything else. */

import { byId, enter, fill, h } from "./browser/dom.js";
import { interceptLinks, placeOf } from "./browser/navigation.js";
import { allowSound, setTitle, watchAttention } from "./browser/notifications.js";
import { followPreferences } from "./browser/preferences.js";
import { setupScreen } from "./game/new-game.js";
import { gameScreen } from "./game/phases.js";
import { replayScreen } from "./game/replay.js";
import { reviewScreen } from "./game/review.js";
import { challengeScreen } from "./home/challenge.js";
import { archiveScreen } from "./home/daily-archive.js";
import { homeScreen } from "./home/home.js";
import { quickScreen } from "./home/quick-match.js";
import { accountScreen } from "./player/account.js";
import { leaderboardsScreen } from "./player/leaderboards.js";
import { statsScreen } from "./player/stats.js";
import { welcomeScreen } from "./player/welcome.js";
import { currentPlayer, onNewPlayer } from "./server/identity.js";
import { asRefusal } from "./server/refusal.js";
import { connect, isConnected, on, stayConnected } from "./server/socket.js";
import { troubleScreen } from "./widgets/notice.js";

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
