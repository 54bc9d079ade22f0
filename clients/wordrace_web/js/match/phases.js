/** Follows one match, and shows the screen for its phase and for the viewer's part in it. */

import { fill, focusScreen, h, setText } from "../browser/dom.js";
import { announce, notify, setTitle } from "../browser/notifications.js";
import { lastRowMs } from "../browser/preferences.js";
import { discardEarlier } from "../game/pending-guesses.js";
import { namePage } from "../lobby/invited.js";
import { askedAgain, myPart } from "../lobby/messages.js";
import { attendance, dock, lobbyScreen } from "../lobby/screen.js";
import { asRefusal } from "../server/refusal.js";
import { serverInfo } from "../server/rest.js";
import { can, isHost, isOver } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { answerOf } from "../text/spelling.js";
import { matchTitle } from "../text/wording.js";
import { still } from "../widgets/layout.js";
import { notice, troubleScreen } from "../widgets/notice.js";
import { ACTIONS } from "./actions.js";
import { matchChips } from "./chips.js";
import { followMatch, loadMatch, tagAlong } from "./follow.js";
import { matchVerdict } from "./messages.js";
import { countedRound, otherMatches, rulesInBrief, unlistedNote } from "./panels.js";
import { resultScreen } from "./result.js";
import { roundScreen } from "./round.js";
import { teamTable } from "./team-table.js";

/** @param {Visit} visit */
export async function matchScreen(visit) {
  const { signal } = visit;
  let [scene, info] = await Promise.all([loadMatch(visit), serverInfo()]);
  const asking = namePage(scene.match, visit, info, matchChips(scene.match));
  if (asking) return asking;
  const node = h("div");
  if (signal.aborted) return node;

  const attend = attendance(scene.match, visit);
  const goOn = tagAlong(scene.match, signal);
  let shown = "";
  let lingering = 0;
  let told = "";
  let stay = new AbortController();
  /** @type {Live<Scene> | undefined} */
  let screen;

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
      return (await import("../class/host.js")).hostScreen(scene, info, until);
    if (match.status === "lobby") {
      const own = { rules: rulesInBrief(), note: unlistedNote(), actions: ACTIONS };
      return lobbyScreen(match, info, until, { ...own, teams: teamTable(until) });
    }
    if (match.status === "playing" && round) return roundScreen(match, round, until);
    if (match.status !== "cancelled") return resultScreen(scene, info, until);
    const ways = dock(info, until, ACTIONS.dock);
    const cancelled = notice(t("match.cancelled"), t("match.cancelledWhy"), otherMatches(match));
    cancelled.querySelector("main")?.append(ways.node);
    return { ...ways, node: cancelled };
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
    const built = await build(until).catch((error) =>
      still(troubleScreen(asRefusal(error), visit)),
    );
    if (until.aborted) return;
    screen = built;
    screen.update(scene);
    fill(node, screen.node);
    if (!node.isConnected) return;
    // A host can begin to change the words or settings while the round's last boards linger.
    const resting = scene.match.status !== "playing" && !isOver(scene.match);
    for (const dialog of document.querySelectorAll("dialog:not(.lasting)"))
      if (!(resting && dialog.querySelector("form")))
        /** @type {HTMLDialogElement} */ (dialog).close();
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
    discardEarlier(match);
    if (node.isConnected) speak(before);
    attend(match);
    if (!match.again) return;
    if (visit.part === "watch" || !(match.you || isHost(match) || can(match, "again"))) goOn(match);
    // Otherwise a refresh would take a seat in the next match.
    else if (!location.hash) history.replaceState(null, "", `${location.pathname}#result`);
  }

  /** @param {MatchView} before */
  function speak(before) {
    const { match } = scene;
    if (match.round > before.round) notify(t("match.roundStarting", { round: match.round }));
    if (match.status === "finished" && !isOver(before)) notify(matchVerdict(match));
    if (match.asked_again.length > before.asked_again.length) notify(askedAgain(match));
    const word = answerOf(countedRound(scene) ?? {});
    const news = [word && t("match.wordWas", { word }), myPart(scene)].filter(Boolean).join(" ");
    if (news && news !== told) announce(news);
    told = news;
  }

  signal.addEventListener("abort", () => stay.abort());
  followMatch(scene, signal, draw);
  // Otherwise a newcomer would first be told that they are watching.
  await Promise.all([attend(scene.match), mount()]);
  return node;
}
