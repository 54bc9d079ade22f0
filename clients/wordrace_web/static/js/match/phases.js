/** Follows one match, and shows the screen for its phase and for the viewer's part in it. */

import { fill, focusScreen, h, setText, stylesheet } from "../browser/dom.js";
import { urlOf } from "../browser/navigation.js";
import { announce, notify, setTitle } from "../browser/notifications.js";
import { lastRowMs } from "../browser/preferences.js";
import { discardPending } from "../game/pending-guesses.js";
import { can, isHost, isOver } from "../game/view.js";
import { currentPlayer } from "../server/identity.js";
import { inAdvance, onDemand } from "../server/on-demand.js";
import { asRefusal } from "../server/refusal.js";
import { serverInfo } from "../server/rest.js";
import { pause } from "../server/server-time.js";
import { sendUntilAnswered } from "../server/socket.js";
import { t } from "../text/catalogue.js";
import { answerOf } from "../text/spelling.js";
import { matchTitle } from "../text/wording.js";
import { notice, troubleScreen } from "../widgets/notice.js";
import { followMatch, loadMatch } from "./follow.js";
import { lobbyScreen, namePage } from "./lobby.js";
import { myPart } from "./messages.js";
import { countedRound } from "./panels.js";
import { resultScreen, verdict } from "./result.js";
import { members, namesOf } from "./view.js";

const JOIN_MS = 2000;

const loadRound = () => import("./round.js");

/** @param {Visit} visit */
export async function matchScreen(visit) {
  const { id, part, signal } = visit;
  let [scene, info] = await Promise.all([loadMatch(id), serverInfo(), stylesheet("match")]);
  const node = h("div");
  if (signal.aborted) return node;
  if (part !== "watch" && can(scene.match, "join") && !currentPlayer())
    return namePage(scene.match, info);
  // A round's countdown does not wait for a download.
  inAdvance(loadRound());

  let wantsSeat = part !== "watch" && currentPlayer() !== null;
  let shown = "";
  let lingering = 0;
  let told = "";
  let stay = new AbortController();
  /** @type {Live<Scene> | undefined} */
  let screen;

  /** Takes a seat as soon as there is one, but never again after giving it up. */
  async function join() {
    wantsSeat &&= !scene.match.you;
    if (!wantsSeat || !can(scene.match, "join")) return;
    wantsSeat = false;
    try {
      await sendUntilAnswered({ type: "join", match: scene.match.id }, signal);
    } catch (error) {
      // The view that explains the refusal is on its way.
      asRefusal(error);
    }
  }

  const onlyHosts = () => isHost(scene.match) && !scene.match.settings.host_plays;

  /** A name for the screen that the scene calls for. While views are still to come, the one shown. */
  function phase() {
    const { match, round } = scene;
    if (match.status !== "playing")
      return shown && round && !isOver(round)
        ? shown
        : `${match.status} ${match.round} ${onlyHosts()}`;
    return round ? `round ${round.id} ${Boolean(round.you && match.you)}` : shown;
  }

  /**
   * @param {AbortSignal} until
   * @returns {Promise<Live<Scene>>}
   */
  async function build(until) {
    const { match, round } = scene;
    if (onlyHosts() && match.status !== "cancelled")
      return (await onDemand(import("../class/host.js"))).hostScreen(scene, info, until);
    if (match.status === "lobby") return lobbyScreen(match, info, until);
    if (match.status === "playing" && round)
      return (await onDemand(loadRound())).roundScreen(match, round, until);
    if (match.status !== "cancelled") return resultScreen(scene, info, until);
    const why = t("match.cancelledWhy");
    return { node: notice(t("match.cancelled"), why), update() {} };
  }

  async function mount() {
    clearTimeout(lingering);
    lingering = 0;
    if (signal.aborted || (screen && phase() === shown)) return;
    shown = phase();
    stay.abort();
    stay = new AbortController();
    const until = stay.signal;
    screen = undefined;
    const built = await build(until).catch((error) => ({
      node: troubleScreen(asRefusal(error), visit),
      update() {},
    }));
    if (until.aborted) return;
    screen = built;
    screen.update(scene);
    fill(node, screen.node);
    if (!node.isConnected) return;
    // A host can begin to change the words or settings while the round's last boards linger.
    const resting = scene.match.status !== "playing" && !isOver(scene.match);
    for (const dialog of document.querySelectorAll("dialog"))
      if (!(resting && dialog.querySelector("form"))) dialog.close();
    setTitle(node);
    focusScreen(node);
  }

  /** @param {Scene} next */
  function draw(next) {
    const before = scene.match;
    scene = next;
    const { match } = scene;
    const ending = shown.startsWith("round") && match.status !== "playing";
    if (phase() === shown || ending) screen?.update(scene);
    if (phase() !== shown && ending) lingering ||= setTimeout(mount, lastRowMs());
    else if (phase() !== shown) mount();

    const heading = node.querySelector(".page h1");
    if (heading && match.title !== before.title) {
      setText(heading, matchTitle(match));
      setTitle(node);
    }
    // Otherwise a refresh would take the seat again.
    if (before.you && !match.you && can(match, "join"))
      history.replaceState(null, "", urlOf(`m/${match.id}#watch`));
    if (scene.last) discardPending(scene.last);
    if (node.isConnected) speak(before);
    if (node.isConnected) join();
  }

  /** @param {MatchView} before */
  function speak(before) {
    const { match } = scene;
    const known = new Set(members(before).map((row) => row.id));
    const arrivals = members(match).flatMap(({ id }) => (known.has(id) ? [] : id));
    if (arrivals.length && match.status !== "playing" && !arrivals.includes(match.you ?? ""))
      notify(t("match.playersJoined", { names: namesOf(match, arrivals), count: arrivals.length }));
    if (match.round > before.round) notify(t("match.roundStarting", { round: match.round }));
    if (match.status === "finished" && !isOver(before)) notify(verdict(scene)[1]);
    const word = answerOf(countedRound(scene) ?? {});
    const news = [word && t("match.wordWas", { word }), myPart(scene)].filter(Boolean).join(" ");
    if (news && news !== told) announce(news);
    told = news;
  }

  signal.addEventListener("abort", () => stay.abort());
  followMatch(scene, signal, draw);
  await mount();
  // Otherwise a newcomer would first be told that they are watching.
  await Promise.race([join(), pause(JOIN_MS)]);
  return node;
}
