/** Joining, leaving and what an owner may do. The view's `actions` says which are open. */

import { h } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { pageLanguageButton } from "../player/language-form.js";
import { nameForm, REPLACES_PLAYER, signInButton } from "../player/sign-in.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { dotted, isolated } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { confirmed, openDialog } from "../widgets/dialog.js";
import { form, menu } from "../widgets/forms.js";
import { nameField } from "./new-league.js";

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
 * Somebody who gives a member's name may well be that member, on a new device.
 * @param {LeagueView} league
 * @param {string} name
 * @returns {Promise<boolean>} whether to go on and join
 */
async function isNewcomer({ id }, name) {
  /** @type {Namesake} */
  const { member, shown_as: shown } = await call("POST", `leagues/${id}/namesake`, { name });
  if (member === null) return true;
  const dialog = openDialog(
    t("league.namesakeTitle", { name: isolated(member) }),
    h("p", "", t("league.namesakeAdvice")),
    h(
      "div",
      { class: "stack", onclick: () => dialog.close() },
      signInButton("button primary", currentPlayer() ? REPLACES_PLAYER : ""),
    ),
    button(t("league.joinAsAnother", { name: isolated(shown) }), () => dialog.close("yes")),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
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
  const player = currentPlayer();
  const signIn = signInButton("button small quiet", player ? REPLACES_PLAYER : "");
  if (!league.actions.includes("join")) {
    const full = t("league.full", { count: league.standings.length });
    return h(
      "div",
      "stack tight shut",
      h("p", "callout", league.locked ? t("league.lockedOut") : full),
      signIn,
    );
  }
  /** @param {string} name */
  async function asked(name) {
    wanted = (await isNewcomer(league, name)) ? league.id : "";
    return wanted !== "";
  }
  /** @param {string} name */
  async function enter(name) {
    if (await isNewcomer(league, name)) await join(league.id).finally(reload);
  }
  const way = player
    ? button(t("league.join"), () => enter(player.name), "button primary")
    : [
        nameForm(info, t("league.joinButton"), asked),
        h("div", "spread", signIn, pageLanguageButton()),
      ];
  const about = t("league.joinHint");
  return h("section", "card stack entrance", h("p", "", about), way);
}

/**
 * @param {LeagueView} league
 * @param {Reload} reload
 */
export function memberControls(league, reload) {
  const can = (/** @type {LeagueView["actions"][number]} */ action) =>
    league.actions.includes(action);
  const locking = league.locked ? t("league.unlock") : t("league.lock");
  return [
    can("change") && [
      button(t("league.rename"), () => askName(league, reload), "button small"),
      button(locking, () => lock(league, reload), "button small"),
    ],
    can("kick") && button(t("league.removeMember"), () => askWhom(league, reload), "button small"),
    can("leave") && button(t("league.leave"), () => leave(league), "button small danger"),
  ];
}

/** @type {(league: LeagueView, reload: Reload) => void} */
function askName({ id, name }, reload) {
  /** @param {Record<string, string>} values */
  async function rename(values) {
    await call("PATCH", `leagues/${id}`, values).finally(reload);
    dialog.close();
  }
  const dialog = openDialog(
    t("league.rename"),
    form(nameField(name), t("account.renameButton"), rename),
  );
}

/** @type {(league: LeagueView, reload: Reload) => Promise<void>} */
async function lock({ id, locked }, reload) {
  await call("PATCH", `leagues/${id}`, { locked: !locked }).finally(reload);
  toast(locked ? t("league.unlocked") : t("league.locked"));
}

/** @param {LeagueView} league */
async function leave({ id, name, owner, you, standings, locked }) {
  const stays = owner === you ? t("league.leaveAsOwnerConsequence") : t("league.leaveConsequence");
  const consequence =
    standings.length === 1
      ? t("league.leaveAsLastConsequence")
      : [stays, ...(locked ? [t("league.locked")] : [])];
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
