/** Before the first round: asking a newcomer's name, the invitation, and who is here. */

import { helpButton } from "../boards/how-to-play.js";
import { h } from "../browser/dom.js";
import { isHost } from "../game/view.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { t } from "../text/catalogue.js";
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
  const names = { host: isolated(host?.name ?? ""), title: isolated(match.title) };
  const untitled = host ? t("match.hostInvites", names) : t("match.invited");
  const titled = host ? t("match.hostInvitesTo", names) : t("match.invitedTo", names);
  return firstVisit(
    [h("p", "lead", match.title ? titled : untitled), matchChips(match)],
    nameForm(info, t("match.join")),
    link(t("match.watchButton"), `m/${match.id}#watch`, "button quiet"),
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
