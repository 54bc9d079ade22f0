/** Joining, leaving and removing a member. The view's `actions` says which of them are open. */

import { h } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { pageLanguageButton } from "../player/language-form.js";
import { nameForm, signInButton } from "../player/sign-in.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { dotted, isolated } from "../text/wording.js";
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
  toast(t("league.youJoined", { league: isolated(name) }));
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
  if (league.kicked) return h("p", "callout", t("league.kicked"));
  if (!league.actions.includes("join"))
    return h("p", "callout", t("league.full", { count: league.standings.length }));
  const asked = () => {
    wanted = league.id;
  };
  const way = currentPlayer()
    ? button(t("league.join"), () => join(league.id).finally(reload), "button primary")
    : [
        h("div", { class: "stack", onsubmit: asked }, nameForm(info, t("league.joinButton"))),
        h("div", "spread", signInButton("button small quiet"), pageLanguageButton()),
      ];
  const about = t("league.joinHint");
  return h("section", "card stack entrance", h("p", "", about), way);
}

/**
 * @param {LeagueView} league
 * @param {Reload} reload
 */
export function memberControls(league, reload) {
  const can = (/** @type {string} */ action) => league.actions.includes(action);
  return [
    can("kick") && button(t("league.removeMember"), () => askWhom(league, reload), "button small"),
    can("leave") && button(t("league.leave"), () => leave(league), "button small danger"),
  ];
}

/** @param {LeagueView} league */
async function leave({ id, name, owner, you, standings }) {
  const stays = owner === you ? t("league.leaveAsOwnerConsequence") : t("league.leaveConsequence");
  const consequence = standings.length === 1 ? t("league.leaveAsLastConsequence") : stays;
  if (!(await confirmed(t("league.leaveQuestion"), consequence, t("league.leaveButton")))) return;
  await call("POST", `leagues/${id}/leave`);
  replaceWith("");
  toast(t("league.youLeft", { league: isolated(name) }));
}

/**
 * @param {LeagueView} league
 * @param {Reload} reload
 */
function askWhom({ id, you, standings }, reload) {
  const others = standings
    .filter((row) => row.id !== you)
    .sort((a, b) => a.name.localeCompare(b.name, language));
  // Somebody who joined twice, from two browsers, is there under one name twice.
  /** @type {[string, string][]} */
  const options = others.map((row) => [
    row.id,
    dotted(isolated(row.name), t("league.pointCount", { count: row.points })),
  ]);
  const whom = menu(t("league.member"), [["", t("league.chooseMember")], ...options], "", {
    name: "player",
    required: true,
  });
  /** @param {Record<string, string>} values */
  async function kick(values) {
    await call("POST", `leagues/${id}/kick`, values).finally(reload);
    dialog.close();
    const name = isolated(others.find((row) => row.id === values.player)?.name ?? "");
    toast(t("league.memberRemoved", { name }));
  }
  const dialog = openDialog(
    t("league.removeMember"),
    h("p", "", t("league.removeConsequence")),
    form(whom.node, t("league.removeForGood"), kick),
  );
}
