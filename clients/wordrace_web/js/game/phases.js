/** Follows one game, and shows the screen for its phase and for the viewer's part in it. */

import { fill, focusScreen, h } from "../browser/dom.js";
import { go, replaceWith, urlOf } from "../browser/navigation.js";
import { notify, setTitle } from "../browser/notifications.js";
import { lastRowMs } from "../browser/preferences.js";
import { namePage } from "../lobby/invited.js";
import { attendance, lobbyScreen } from "../lobby/screen.js";
import { signInButton } from "../player/sign-in.js";
import { alphabetOf, learnSpelling } from "../server/alphabets.js";
import { currentPlayer } from "../server/identity.js";
import { get, serverInfo } from "../server/rest.js";
import { noteServerTime } from "../server/server-time.js";
import { follow } from "../server/subscriptions.js";
import { isHost, isOver, isRematched } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { link } from "../widgets/controls.js";
import { still } from "../widgets/layout.js";
import { notice, ownRaceLink } from "../widgets/notice.js";
import { newRival } from "./actions.js";
import { playScreen } from "./play.js";
import { resultScreen } from "./result.js";
import { settingChips } from "./settings.js";
import { spectateScreen } from "./spectate.js";
import { spoilerWarning } from "./spoiler.js";

// Long enough to read a result, for somebody who is then taken on to the rematch.
const RESULT_MS = 4000;

/** @param {Visit} visit */
export async function gameScreen(visit) {
  const { id, part, signal } = visit;
  let [view, info] = await Promise.all([
    /** @type {Promise<View>} */ (get(`games/${id}`)),
    serverInfo(),
  ]);
  if (part !== "result" && view.status === "finished" && isRematched(view)) {
    const { current } = /** @type {Destination} */ (await get(`codes/${view.id}`));
    view = await get(`games/${current}`);
    if (!signal.aborted) history.replaceState(null, "", urlOf(`g/${current}${location.hash}`));
  }
  const warning = spoilerWarning(view);
  if (warning) return warning;
  noteServerTime(view.now);
  if (view.match && !signal.aborted) replaceWith(`m/${view.match}${part && `#${part}`}`);
  const chips = settingChips(view.settings, view.chosen_word && t("lobby.chosenWord"));
  const asking = namePage(view, visit, info, chips);
  if (asking) return asking;
  const alphabet = view.status === "finished" || view.match ? null : await alphabetOf(view);
  await learnSpelling(view);
  const node = h("div");
  if (signal.aborted) return node;

  const attend = attendance(view, visit);
  let phase = "";
  let watching = part === "watch";
  // Whoever opens a result whose rematch exists already has come to read it.
  let staying = view.status === "finished" && isRematched(view);
  let stay = new AbortController();
  /** @type {Live | undefined} */
  let screen;

  function phaseNow() {
    if (isOver(view)) return view.status;
    if (view.status === "lobby") {
      watching = part === "watch" || !view.you;
      return "lobby";
    }
    return view.you ? "play" : watching || isHost(view) ? "spectate" : "too late";
  }

  /** @returns {Live} */
  function build() {
    if (phase === "lobby") {
      const lobby = lobbyScreen(view, info, stay.signal, { rules: still(chips) });
      return { node: lobby.node, update: (round) => lobby.update({ match: null, round }) };
    }
    if (phase === "play" && alphabet) return playScreen(view, alphabet, stay.signal);
    if (phase === "spectate") return spectateScreen(view, stay.signal);
    if (phase !== "finished") return still(isOver(view) ? cancelledNotice(view) : lateNotice(view));
    // Otherwise a refresh would go on to the rematch.
    if (view.settings.mode === "race") history.replaceState(null, "", "#result");
    return resultScreen(view, info, stay.signal);
  }

  function mount() {
    if (signal.aborted) return;
    stay.abort();
    stay = new AbortController();
    screen = build();
    screen.update(view);
    fill(node, screen.node);
    if (!node.isConnected) return;
    document.querySelector("dialog")?.close();
    setTitle(node);
    focusScreen(node);
  }

  function draw() {
    const before = phase;
    phase = phaseNow();
    const ending = phase === "finished" && (before === "play" || before === "spectate");
    if (phase === before || ending) screen?.update(view);
    else mount();
    if (ending) setTimeout(mount, lastRowMs());
    if (before === "lobby" && (phase === "play" || phase === "spectate"))
      notify(t("lobby.raceStarting"));
    if (phase === "finished" && isRematched(view) && !view.you && !staying) {
      staying = true;
      setTimeout(() => signal.aborted || go(`g/${view.rematch}#watch`), lastRowMs() + RESULT_MS);
    }
  }

  signal.addEventListener("abort", () => stay.abort());
  follow("game", view.id, signal, (next) => {
    view = next;
    attend(view);
    draw();
  });
  draw();
  // Otherwise a newcomer would first be told that they are watching.
  await attend(view);
  return node;
}

/** @param {View} view */
function lateNotice({ id, kicked }) {
  return notice(
    t("lobby.begun"),
    kicked ? t("lobby.kicked") : t("lobby.begunAdvice"),
    link(t("lobby.watch"), `g/${id}#watch`, "button primary"),
    ownRaceLink("button"),
    !currentPlayer() && signInButton("button"),
  );
}

/** @param {View} view */
const cancelledNotice = (view) =>
  view.quick
    ? notice(t("lobby.calledOff"), t("lobby.calledOffWhy"), newRival(view))
    : notice(t("lobby.cancelled"), t("lobby.cancelledWhy"), ownRaceLink());
