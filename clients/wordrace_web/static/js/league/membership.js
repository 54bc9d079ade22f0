/** Joining, leaving and removing a member. The view's `actions` says which of them are open. */

import { h } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { nameForm, signInButton } from "../player/sign-in.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { count, dotted, isolated } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { confirmed, openDialog } from "../widgets/dialog.js";
import { form, menu } from "../widgets/forms.js";

/** @typedef {() => Promise<unknown>} Reload */

// Giving a name starts the screen afresh, so the wish to join has to outlast it.
let wanted = "";

/** @param {string} id */
async function join(id) {
  /** @type {LeagueView} */
  const { name } = await call("POST", `leagues/${id}/join`);
  toast(`You have joined ${isolated(name)}`);
}

/** @param {string} id of the league that is about to be shown */
export async function joinIfAsked(id) {
  const asked = wanted === id.toUpperCase() && currentPlayer();
  wanted = "";
  if (asked) await join(id).catch((error) => toast(asRefusal(error).message));
}

/**
 * For somebody who is no member: the way in, or why there is none.
 * @param {LeagueView} league
 * @param {ServerInfo} info
 * @param {Reload} reload
 */
export function entrance(league, info, reload) {
  if (league.you) return null;
  if (league.kicked)
    return h("p", "callout", "The owner has removed you from this league. You can still read it.");
  if (!league.actions.includes("join")) {
    const why = `This league is full: it has ${count(league.standings.length, "member")}.`;
    return h("p", "callout", why, " You can join when somebody leaves.");
  }
  const asked = () => {
    wanted = league.id;
  };
  const way = currentPlayer()
    ? button("Join the league", () => join(league.id).finally(reload), "button primary")
    : [
        h("div", { class: "stack", onsubmit: asked }, nameForm(info, "Join")),
        signInButton("button small quiet"),
      ];
  const about = "Join to compare how you do on the daily word. The table never shows a letter.";
  return h("section", "card stack entrance", h("p", "", about), way);
}

/**
 * @param {LeagueView} league
 * @param {Reload} reload
 */
export function memberControls(league, reload) {
  const can = (/** @type {string} */ action) => league.actions.includes(action);
  return [
    can("kick") && button("Remove a member", () => askWhom(league, reload), "button small"),
    can("leave") && button("Leave the league", () => leave(league), "button small danger"),
  ];
}

/** @param {LeagueView} league */
async function leave({ id, name, owner, you, standings }) {
  const heir = owner === you ? " The member of longest standing becomes its owner." : "";
  const consequence =
    standings.length === 1
      ? "You are its only member, so the league ends and its link stops working."
      : `Your results leave its tables, and come back if you join again by its link.${heir}`;
  if (!(await confirmed("Leave the league?", consequence, "Leave"))) return;
  await call("POST", `leagues/${id}/leave`);
  replaceWith("");
  toast(`You have left ${isolated(name)}`);
}

/**
 * @param {LeagueView} league
 * @param {Reload} reload
 */
function askWhom({ id, you, standings }, reload) {
  const others = standings
    .filter((row) => row.id !== you)
    .sort((a, b) => a.name.localeCompare(b.name));
  // Somebody who joined twice, from two browsers, is there under one name twice.
  /** @type {[string, string][]} */
  const options = others.map((row) => [
    row.id,
    dotted(isolated(row.name), count(row.points, "point")),
  ]);
  const whom = menu("Member", [["", "Choose…"], ...options], "", {
    name: "player",
    required: true,
  });
  /** @param {Record<string, string>} values */
  async function kick(values) {
    await call("POST", `leagues/${id}/kick`, values).finally(reload);
    dialog.close();
    toast(`${isolated(others.find((row) => row.id === values.player)?.name ?? "")} is removed`);
  }
  const dialog = openDialog(
    "Remove a member",
    h("p", "", "Their results leave every table, and they can never join again."),
    form(whom.node, "Remove for good", kick),
  );
}
