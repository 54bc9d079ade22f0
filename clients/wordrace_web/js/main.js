/** Chooses the screen for the address, and starts everything else. */

// First, since other modules use what it supplies as they are run.
import "./browser/older.js";
import { byId, fill, focusScreen, h } from "./browser/dom.js";
import { interceptLinks, isProjector, placeOf } from "./browser/navigation.js";
import { keepSoundReady, setTitle, watchAttention } from "./browser/notifications.js";
import { keepChosenLanguage } from "./browser/page-language.js";
import { followPreferences } from "./browser/preferences.js";
import { askingFirst } from "./game/spoiler.js";
import { claimScreen, mustAsk } from "./player/claim.js";
import { signedOutScreen, welcomeScreen } from "./player/welcome.js";
import { dropEarlyAnswers } from "./server/exchange.js";
import { currentPlayer, onNewPlayer, recall, wasSignedOut } from "./server/identity.js";
import { asRefusal } from "./server/refusal.js";
import { request } from "./server/request.js";
import { connect, isConnected, on, stayConnected } from "./server/socket.js";
import { followUpgrades } from "./server/upgrades.js";
import { t } from "./text/catalogue.js";
import { troubleScreen } from "./widgets/notice.js";

/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

/**
 * A screen whose modules are first run when it is needed. All of them are in the one script.
 * @template {string} Name
 * @param {() => Promise<Record<NoInfer<Name>, Screen>>} load
 * @param {Name} name
 * @returns {Screen}
 */
const later = (load, name) => async (visit) => (await load())[name](visit);

const reportScreen = later(() => import("./report/page.js"), "reportScreen");
const listScreen = later(() => import("./lists/page.js"), "listScreen");
const myListsScreen = later(() => import("./lists/my-lists.js"), "myListsScreen");
const homeScreen = later(() => import("./home/home.js"), "homeScreen");
const newGameScreen = later(() => import("./game/new-game.js"), "newGameScreen");

/**
 * By an address's kind and fragment: `g/ID#replay` is "g#replay".
 * @type {Record<string, Screen>}
 */
const SCREENS = {
  "#race": later(() => import("./home/my-matches.js"), "newMatchScreen"),
  "#solo": newGameScreen,
  "#challenge": newGameScreen,
  "#quick": later(() => import("./home/quick-match.js"), "quickScreen"),
  "#archive": later(() => import("./home/daily-archive.js"), "archiveScreen"),
  "#stats": later(() => import("./player/stats.js"), "statsScreen"),
  "#leaderboards": later(() => import("./player/leaderboards.js"), "leaderboardsScreen"),
  "#settings": later(() => import("./player/account.js"), "accountScreen"),
  g: later(() => import("./game/phases.js"), "gameScreen"),
  "g#replay": askingFirst(later(() => import("./game/replay.js"), "replayScreen")),
  "g#review": askingFirst(later(() => import("./game/review.js"), "reviewScreen")),
  daily: later(() => import("./home/daily-link.js"), "dailyLinkScreen"),
  c: later(() => import("./home/challenge.js"), "challengeScreen"),
  m: isProjector
    ? later(() => import("./class/projector.js"), "projectorScreen")
    : later(() => import("./match/phases.js"), "matchScreen"),
  "m/report": reportScreen,
  "c/report": reportScreen,
  lists: (visit) => (visit.id ? listScreen : myListsScreen)(visit),
  "lists/homework": later(() => import("./homework/setup.js"), "newHomeworkScreen"),
  b: later(() => import("./bots/page.js"), "botScreen"),
  l: later(() => import("./league/page.js"), "leagueScreen"),
  "#league": later(() => import("./league/new-league.js"), "newLeagueScreen"),
  "#class": later(() => import("./class/setup.js"), "newClassScreen"),
};
// A blip that mends itself sooner than this is not worth a banner.
const BANNER_DELAY_MS = 700;

let stay = new AbortController();

/** @type {(kind: string, part: string) => Screen} */
function screenFor(kind, part) {
  if (mustAsk()) return claimScreen;
  if ((!kind || kind.startsWith("lists")) && !currentPlayer()) return welcomeScreen;
  if ((kind === "g" || kind === "m") && !part && wasSignedOut()) return signedOutScreen;
  return SCREENS[`${kind}#${part}`] ?? SCREENS[kind] ?? homeScreen;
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
    await recall();
    if (visit.signal.aborted) return;
    screen = await screenFor(kind, part)(visit);
  } catch (error) {
    screen = troubleScreen(asRefusal(error), visit);
  }
  dropEarlyAnswers();
  if (visit.signal.aborted) return;
  app.inert = false;
  fill(app, screen);
  setTitle(screen);
  focusScreen(screen);
}

function showConnection() {
  const banner = byId("connection");
  if (isConnected()) return fill(banner);
  if (banner.firstChild) return;
  const line = h("p", "", t("connection.reconnecting"));
  fill(banner, line);
  // A browser hides why a socket was refused, but a request with the same cookies is told.
  request("GET", "info").catch((error) => {
    const refusal = asRefusal(error);
    if (refusal.code === "too_large" || refusal.reason === "sign_in_ended")
      fill(line, refusal.message);
  });
}

followPreferences();
keepChosenLanguage();
watchAttention();
interceptLinks();
keepSoundReady();
addEventListener("popstate", show);
on("lost", () => setTimeout(showConnection, BANNER_DELAY_MS));
on("welcome", showConnection);
onNewPlayer(() => {
  connect();
  show();
});
followUpgrades();
stayConnected();
show();
