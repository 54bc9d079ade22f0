/** The screen of a host who does not play. It shows live letters, so it is not for the wall. */

import { racer } from "../boards/live-boards.js";
import { fill, h, setText, styled } from "../browser/dom.js";
import { wayBackIn } from "../lists/way-back.js";
import { controlRow } from "../lobby/controls.js";
import { heldNote } from "../lobby/messages.js";
import { roster } from "../lobby/roster.js";
import { dock } from "../lobby/screen.js";
import { ACTIONS, projectorLink } from "../match/actions.js";
import {
  countedRound,
  lastWord,
  otherMatches,
  roundClue,
  rulesInBrief,
  unlistedNote,
} from "../match/panels.js";
import { lookBack, ownList } from "../match/result.js";
import { teamTable } from "../match/team-table.js";
import { secondsUntil, tick } from "../server/server-time.js";
import { isOver, members } from "../server/view.js";
import { language, t } from "../text/catalogue.js";
import { dotted, matchTitle, named } from "../text/wording.js";
import { invitation } from "../widgets/invitation.js";
import { assembled, page, panel } from "../widgets/layout.js";
import { raceClock } from "../widgets/timers.js";
import { headline, holdingUp, liveRound, roundInSight } from "./progress.js";

const MOST_NAMES = 10;

/** @type {(a: {name: string}, b: {name: string}) => number} */
const byName = (a, b) => a.name.localeCompare(b.name, language);

/**
 * @param {Scene} scene
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 */
export function hostScreen({ match, round }, info, signal) {
  const playing = match.status === "playing";
  const news = panel("news", headline, ([when, what]) => [h("small", "", when), h("h2", "", what)]);
  const warning = t("class.liveLettersWarning");
  const screen = assembled((use) =>
    page(
      { title: matchTitle(match), wide: true },
      h(
        "section",
        "card helm",
        use(news),
        playing && round ? raceClock(() => round, signal).clock : use(lastWord()),
        use(roundClue(roundInSight)),
        use(playing ? controlRow(signal, ACTIONS.round) : dock(info, signal, ACTIONS.dock)),
        use(controlRow(signal, ACTIONS.hosting, playing ? {} : ACTIONS.downloads)),
      ),
      !isOver(match) && h("p", "callout spread", warning, projectorLink(match.id)),
      !playing && use(unlistedNote()),
      playing && [use(attention(signal)), use(pupilBoards(signal))],
      use(teamTable(signal)),
      use(roster(signal)),
      playing && use(controlRow(signal, ACTIONS.downloads)),
      !playing && match.round > 0 && [use(pupilBoards(signal)), use(lookBack(signal))],
      isOver(match) && [ownList(match), otherMatches(match)],
      !isOver(match) &&
        h(
          "div",
          "lobby",
          invitation(info, `m/${match.id}`, match.id, t("class.invitePlayers")),
          h(
            "div",
            "stack",
            use(rulesInBrief()),
            use(controlRow(signal, ACTIONS.exits)),
            match.status === "lobby" && wayBackIn(),
          ),
        ),
    ),
  );
  screen.node.classList.add("match", "hosting");
  return screen;
}

/** @param {View | null} round */
const stuckIn = (round) =>
  (round?.field?.progress ?? [])
    .filter(({ stuck_at }) => stuck_at !== null && secondsUntil(stuck_at) === 0)
    .map(({ id }) => id);

/**
 * Who is stuck, away or without a board. Nothing is pushed when somebody becomes stuck.
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
function attention(signal) {
  const node = h("p", "attention");
  let draw = () => {};
  tick(signal, () => draw());
  return {
    node,
    update(scene) {
      const round = liveRound(scene);
      const seated = round?.players.map(({ id }) => id);
      /** @type {(key: string, test: (row: Standing) => boolean) => string | false} */
      const group = (key, test) => {
        const rows = members(scene.match).filter(test).sort(byName);
        return rows.length > 0 && t(key, { names: named(rows, MOST_NAMES) });
      };
      const offline = holdingUp(scene);
      draw = () => {
        const stuck = stuckIn(round);
        const words = dotted(
          heldNote(scene.match),
          group("class.playersStuck", ({ id, away }) => !away && stuck.includes(id)) ||
            t("class.nobodyStuck"),
          group("class.playersOffline", (row) => offline.includes(row)),
          group("class.playersAway", ({ away }) => away),
          group(
            "class.playersWatching",
            ({ id, away, out }) => !away && !out && seated?.includes(id) === false,
          ),
        );
        setText(node, words);
      };
      draw();
    },
  };
}

/**
 * Every board of the round, in the order of a register, so that none jumps about.
 * @param {AbortSignal} signal
 * @returns {Live<Scene>}
 */
function pupilBoards(signal) {
  const node = h("ul", { class: "pupils", "aria-label": t("class.boards") });
  /** @type {Map<string, ReturnType<typeof racer>>} */
  const cards = new Map();
  /** @type {View | null} */
  let round = null;
  function flag() {
    const stuck = stuckIn(round);
    for (const [id, card] of cards) card.node.classList.toggle("stuck", stuck.includes(id));
  }
  tick(signal, flag);
  return {
    node,
    update(scene) {
      // A round's last boards stay until the screen for its result takes over.
      round = liveRound(scene) ?? countedRound(scene);
      if (!round) return;
      const { players, settings, field } = round;
      if (!cards.size) {
        styled(node, { length: settings.length });
        for (const { id } of players.toSorted(byName)) {
          const card = racer(round, settings.max_guesses);
          card.node.append(h("b", "flag", t("class.playerIsStuck")));
          cards.set(id, card);
        }
        fill(
          node,
          [...cards.values()].map((card) => card.node),
        );
      }
      for (const player of players)
        cards.get(player.id)?.draw(player, Boolean(field?.danger.includes(player.id)));
      flag();
    },
  };
}
