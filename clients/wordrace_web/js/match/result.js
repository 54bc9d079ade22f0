/** Between rounds and at the end: the word, the table and the boards. */

import { h } from "../browser/dom.js";
import { ACTIONS as ROUND } from "../game/actions.js";
import { controlRow, controls } from "../lobby/controls.js";
import { namesOf, whyOut } from "../lobby/messages.js";
import { roster } from "../lobby/roster.js";
import { dock, myPartNote } from "../lobby/screen.js";
import { isHost, isOver, myRow } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { dotted, matchTitle, momentOf, roundTitle } from "../text/wording.js";
import { invitation } from "../widgets/invitation.js";
import { assembled, page, panel } from "../widgets/layout.js";
import { ACTIONS } from "./actions.js";
import {
  matchVerdict,
  myStanding,
  myTeam,
  myTeamStanding,
  roundVerdict,
  tieNote,
} from "./messages.js";
import {
  countedRound,
  lastBoards,
  lastWord,
  otherMatches,
  roundClue,
  rulesInBrief,
  unlistedNote,
} from "./panels.js";
import { teamTable } from "./team-table.js";

/**
 * @param {Scene} scene
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 */
export function resultScreen({ match, round, last }, info, signal) {
  const over = isOver(match);
  const wide = !over || Boolean(round ?? (last?.round === match.round && last));
  const mine = myTeam(match) ?? myRow(match);
  const won = over && mine?.place === 1 && mine.points > 0;
  const headline = panel("stack tight", verdict, ([when, who, ...facts]) => [
    h("small", "", when),
    who && h("h2", "", who),
    h(
      "div",
      "",
      facts.map((fact) => fact && h("p", "", fact)),
    ),
  ]);
  return assembled((use) =>
    page(
      { title: matchTitle(match), wide },
      use(myPartNote()),
      use(unlistedNote()),
      h(
        "div",
        wide ? "recap match" : "stack match",
        h(
          "div",
          "stack",
          h(
            "section",
            `verdict stack centred ${won ? "won" : ""}`,
            use(headline),
            !over && [use(lastWord()), use(roundClue())],
          ),
          use(teamTable(signal)),
          use(roster(signal)),
          use(controlRow(signal, over ? ACTIONS.downloads : ACTIONS.hosting)),
          over && [otherMatches(match), ownList(match)],
        ),
        h(
          "div",
          "stack",
          over && [use(lastRoundHeading()), use(lastWord()), use(roundClue())],
          use(lastBoards()),
          use(lookBack(signal)),
          !over && [
            invitation(info, `m/${match.id}`, match.id),
            use(rulesInBrief()),
            use(controlRow(signal, ACTIONS.downloads)),
            use(controlRow(signal, ACTIONS.exits)),
          ],
        ),
      ),
      use(dock(info, signal, ACTIONS.dock)),
    ),
  );
}

/** @param {MatchView} match one that is over */
export function ownList(match) {
  if (!isHost(match) || match.word_count === null) return null;
  const node = h("div");
  import("../class/given-words.js").then(({ finishedList }) => node.append(finishedList(match)));
  return node;
}

/** @param {AbortSignal} signal */
export const lookBack = (signal) =>
  panel(
    "shortcuts",
    (scene) => countedRound(scene)?.id,
    (_, scene) => {
      const round = countedRound(scene);
      return round && controls(ROUND.belowResult, round, signal);
    },
  );

/** A round that was dropped, or has expired, leaves none to show. */
const lastRoundHeading = () =>
  panel(
    "stack",
    (scene) => Boolean(countedRound(scene)),
    (shown) => shown && h("h2", "centred", t("match.lastRoundHeading")),
  );

/**
 * @param {Scene} scene
 * @returns {[when: string, who: string, ...facts: string[]]}
 */
export function verdict(scene) {
  const { match } = scene;
  if (isOver(match))
    return [
      dotted(
        t("match.afterRounds", { count: match.round }),
        match.is_class && momentOf(match.date),
      ),
      matchVerdict(match),
      tieNote(match),
      myTeamStanding(match),
      myStanding(match),
      whyOut(match),
    ];
  const round = countedRound(scene);
  if (match.scoring === "knockout") {
    const names = namesOf(match, round?.field?.danger ?? []);
    const fallen = names ? t("match.playersOut", { names }) : t("match.nobodyGoesOut");
    const unsolved = round?.outcome?.kind === "unsolved" ? t("match.nobodySolved") : "";
    return [roundTitle(match), round ? fallen : "", unsolved, tieNote(match), myStanding(match)];
  }
  const gained = myRow(match)?.gained;
  const change =
    gained &&
    (match.scoring === "wins"
      ? t("match.youGainWins", { count: gained })
      : t("match.youGainPoints", { count: gained }));
  return [
    roundTitle(match),
    round ? roundVerdict(match, round) : "",
    change || "",
    myTeamStanding(match),
    myStanding(match),
  ];
}
