/** Before the first round: asking a newcomer's name, the invitation, and who is here. */

import { helpButton } from "../boards/how-to-play.js";
import { h } from "../browser/dom.js";
import { isHost } from "../game/view.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { isolated, matchTitle } from "../text/wording.js";
import { link } from "../widgets/controls.js";
import { invitation } from "../widgets/invitation.js";
import { page } from "../widgets/layout.js";
import { assembled, controlRow, dock, myPartNote, rulesInBrief, unlistedNote } from "./panels.js";
import { matchChips } from "./settings.js";
import { matchTable } from "./table.js";

/**
 * @param {MatchView} match
 * @param {ServerInfo} info
 */
export function namePage(match, info) {
  const host = match.standings.find((row) => row.id === match.host);
  const who = host ? `${isolated(host.name)} invites you` : "You are invited";
  return firstVisit(
    [h("p", "lead", `${who} to ${isolated(match.title) || "a match"}`), matchChips(match)],
    nameForm(info, "Join the match"),
    link("Watch", `m/${match.id}#watch`, "button quiet"),
  );
}

/**
 * @param {MatchView} match
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 */
export function lobbyScreen(match, info, signal) {
  const invite = invitation(info, `m/${match.id}`, match.id);
  return assembled((use) =>
    page(
      { title: matchTitle(match), tools: helpButton(), wide: true },
      use(myPartNote()),
      use(unlistedNote()),
      h(
        "div",
        "lobby match",
        // A guest cares more about who is here.
        isHost(match) && invite,
        h(
          "div",
          "stack",
          use(controlRow(signal, "hosting")),
          use(matchTable(signal)),
          use(rulesInBrief()),
          use(controlRow(signal, "exits")),
        ),
        !isHost(match) && invite,
      ),
      use(dock(signal)),
    ),
  );
}
