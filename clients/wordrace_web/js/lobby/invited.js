/** The first page of somebody who has been sent a link, and has no name yet. */

import { h } from "../browser/dom.js";
import { nameForm } from "../player/sign-in.js";
import { firstVisit } from "../player/welcome.js";
import { currentPlayer } from "../server/identity.js";
import { can, isMatch, members, pathOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { isolated } from "../text/wording.js";
import { link } from "../widgets/controls.js";

const GREETINGS = /** @type {const} */ ({
  race: ["lobby.hostInvitesToRace", "lobby.invitedToRace"],
  match: ["lobby.hostInvitesToMatch", "lobby.invitedToMatch"],
  titled: ["lobby.hostInvitesTo", "lobby.invitedTo"],
});

/**
 * The page that asks for a name, if the visitor has come for a seat and has none.
 * @param {Room} room
 * @param {Visit} visit
 * @param {ServerInfo} info
 * @param {Child} chips the rules in brief
 */
export function namePage(room, { part }, info, chips) {
  if (part === "watch" || currentPlayer() || !can(room, "join")) return null;
  const host = members(room).find(({ id }) => id === room.host);
  const title = isMatch(room) ? room.title : "";
  const [fromHost, fromNobody] = GREETINGS[title ? "titled" : isMatch(room) ? "match" : "race"];
  const names = { host: isolated(host?.name ?? ""), title: isolated(title) };
  return firstVisit(
    [h("p", "lead", t(host ? fromHost : fromNobody, names)), chips],
    nameForm(info, t("lobby.takeSeat")),
    link(t("lobby.watch"), `${pathOf(room)}#watch`, "button quiet"),
  );
}
