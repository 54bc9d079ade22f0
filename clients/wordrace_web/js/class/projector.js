/** A match for the wall. The page has no token, so the server sends it no live letter. */

import { fill, h, styled } from "../browser/dom.js";
import { setTitle } from "../browser/notifications.js";
import { heldNote, waitingFor, whoHosts } from "../lobby/messages.js";
import { followMatch, loadMatch, tagAlong } from "../match/follow.js";
import { tieNote } from "../match/messages.js";
import { countedRound, countedWord, lastWord, roundClue } from "../match/panels.js";
import { serverInfo } from "../server/rest.js";
import { tick } from "../server/server-time.js";
import { isOver } from "../server/view.js";
import { rich, t } from "../text/catalogue.js";
import { wordsOf } from "../text/dictionaries.js";
import { dotted, isolated, matchTitle, named } from "../text/wording.js";
import { fullScreenButton } from "../widgets/controls.js";
import { publicRoot, qrCode, reach } from "../widgets/invitation.js";
import { assembled, panel } from "../widgets/layout.js";
import { raceClock } from "../widgets/timers.js";
import { headline, holdingUp, liveRound, roundInSight } from "./progress.js";
import { nameWall, teamWall } from "./wall.js";

/** @param {Visit} visit */
export async function projectorScreen(visit) {
  const { signal } = visit;
  let [scene, info] = await Promise.all([loadMatch(visit), serverInfo()]);
  const goOn = tagAlong(scene.match, signal);
  const title = panel(
    "title",
    ({ match }) => matchTitle(match),
    (words) => styled(h("h1", "", words), { letters: words.length }),
  );
  const news = panel(
    "news",
    (scene) => [wordsOf(scene.match.settings, scene.match.any_letters), ...topLines(scene)],
    ([words, when, what]) => [h("p", "", dotted(when, words)), h("h2", "", what)],
  );
  const footer = panel("footer", footnote, (words) => words);
  const word = lastWord();
  const screen = assembled((use) =>
    h(
      "main",
      "projection",
      h("aside", "", use(title), use(joining(info)), fullScreenButton()),
      h("header", "", use(news), use(word), use(clock(signal))),
      h("div", "tables", use(roundClue(roundInSight)), use(teamWall()), use(nameWall(signal))),
      use(footer),
    ),
  );
  /** @param {Scene} next */
  function draw(next) {
    const renamed = next.match.title !== scene.match.title;
    scene = next;
    word.node.hidden = scene.match.status === "playing";
    screen.update(scene);
    goOn(scene.match);
    if (renamed) setTitle(screen.node);
  }
  draw(scene);
  if (!signal.aborted) followMatch(scene, signal, draw);
  tick(signal, () => footer.update(scene));
  return screen.node;
}

/** @param {Scene} scene */
const topLines = (scene) =>
  scene.match.status === "cancelled" ? ["", t("match.cancelled")] : headline(scene);

/** @param {ServerInfo} info */
function joining(info) {
  const root = new URL(publicRoot(info));
  // A browser supplies the scheme, except for HTTPS on a port of its own.
  const scheme = root.protocol === "https:" && root.port ? "https://" : "";
  const typed = scheme + root.host + root.pathname.slice(0, -1);
  return panel(
    "joining",
    ({ match }) => {
      if (isOver(match)) return "projector.forTable";
      const closed = match.locked || (match.scoring === "knockout" && match.round > 0);
      return closed ? "projector.toWatch" : "projector.toJoin";
    },
    (lead, { match }) => [
      h("p", "", rich(lead, { address: h("strong", "", typed) })),
      h("p", "", rich("projector.enterCode", { code: h("strong", "code", match.id) })),
      qrCode(`${root}m/${match.id}`),
      match.status === "lobby" && reach(root.hostname),
    ],
  );
}

/**
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
function clock(signal) {
  const node = h("div", "timing");
  /** @type {View | undefined} */
  let latest;
  return {
    node,
    update(scene) {
      const round = liveRound(scene);
      node.hidden = !round;
      if (!round) return;
      const first = !latest;
      latest = round;
      if (first) fill(node, Object.values(raceClock(() => latest ?? round, signal)));
    },
  };
}

/** @param {Scene} scene */
function footnote(scene) {
  const { match } = scene;
  if (match.status !== "playing")
    return dotted(
      tieNote(match),
      waitingFor(scene),
      !isOver(match) && match.stands_in_for !== null && whoHosts(match),
      !isOver(match) && match.locked && t("match.isLocked"),
    );
  const held = heldNote(match);
  if (held) return held;
  const offline = holdingUp(scene);
  if (offline.length) return t("class.playersOffline", { names: named(offline) });
  // When rounds begin by themselves, the pause may have been too short to read the word in.
  const word = match.advance !== null && countedWord(scene);
  return dotted(
    word && t("match.previousWord", { word }),
    word && match.clues === "after" && isolated(countedRound(scene)?.clue ?? ""),
    t("projector.dashesLegend"),
    match.settings.rivals !== "count" && t("projector.shadingLegend"),
  );
}
