/** Settings: the look of this device, and the player's identity. */

import { stillBoard } from "../boards/board.js";
import { h } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { prefer, preferences } from "../browser/preferences.js";
import { inTab, onDevice } from "../browser/storage.js";
import { currentPlayer, forget, remember } from "../server/identity.js";
import { call, get, make, serverInfo } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { copy } from "../widgets/clipboard.js";
import { button } from "../widgets/controls.js";
import { confirmed, openDialog, openUntilDone } from "../widgets/dialog.js";
import { choice, field, form } from "../widgets/forms.js";
import { card, page } from "../widgets/layout.js";
import { claimButton } from "./claim.js";
import { pageLanguageForm } from "./language-form.js";
import { resetHistory } from "./reset.js";
import { REPLACES_PLAYER, signInButton, storageWarning } from "./sign-in.js";

export async function accountScreen() {
  // The look can be changed while the server is away.
  const byProxy = await serverInfo().then(
    (info) => info.proxy_sign_in,
    () => false,
  );
  const name = field(t("account.yourName"), {
    name: "name",
    limit: "name",
    required: true,
    dir: "auto",
    value: currentPlayer()?.name,
  });
  return page(
    { title: t("account.title") },
    storageWarning(),
    h("section", "card", form(name, t("account.renameButton"), rename, "inline")),
    h("section", "card stack tight", pageLanguageForm()),
    card(
      t("account.lookAndSound"),
      h("div", "opening centred", stillBoard([{ word: "races", marks: "GYBGY" }], 5)),
      preference(t("account.theme"), "theme", {
        auto: t("account.followDevice"),
        light: t("account.themeLight"),
        dark: t("account.themeDark"),
      }),
      preference(t("account.contrast"), "contrast", {
        auto: t("account.followDevice"),
        normal: t("account.contrastNormal"),
        high: t("account.contrastHigh"),
      }),
      preference(t("account.chime"), "sound", {
        on: t("account.chimeOn"),
        off: t("account.chimeOff"),
      }),
    ),
    card(t("account.devices"), byProxy ? devicesBehindProxy() : devices()),
    card(
      t("account.startOver"),
      button(t("account.resetHistoryButton"), resetHistory, "button danger"),
      button(t("account.deleteButton"), erase, "button danger"),
    ),
  );
}

const devices = () => [
  h("small", "", t("account.devicesExplained")),
  button(t("account.transfer"), transfer),
  button(t("account.recoveryButton"), recovery),
  signInButton("button", REPLACES_PLAYER),
  button(t("account.signOutOthersButton"), signOutOthers),
  button(t("account.signOutButton"), signOut),
];

const devicesBehindProxy = () => [
  h("small", "", t("account.devicesBehindProxy")),
  button(t("account.terminal"), terminal),
  claimButton(),
  signInButton("button", t("account.olderPlayer")),
  button(t("account.signOutTerminalsButton"), signOutTerminals),
];

/** @type {(label: string, name: "theme" | "contrast" | "sound", options: Record<string, string>) => Child} */
const preference = (label, name, options) =>
  choice(label, name, options, preferences()[name], (value) => prefer({ [name]: value }));

/** @param {Record<string, string>} values */
async function rename(values) {
  /** @type {Player} */
  const renamed = await call("PATCH", "me", values);
  const player = currentPlayer();
  if (player) remember({ ...player, name: renamed.name });
  toast(t("account.renamed"));
}

/** @type {(kind: string, advice: string) => Promise<Child>} */
async function newCode(kind, advice) {
  /** @type {Code} */
  const { code } = await make(`me/${kind}-code`);
  // A toast would be behind the dialog.
  const copier = button(
    t("account.copyCodeButton"),
    async () => (await copy(code)) && copier.replaceChildren(t("clipboard.copied")),
    "button primary",
  );
  return [h("p", "code centred", code), h("p", "", advice), copier];
}

async function transfer() {
  const advice = t("account.transferAdvice");
  openDialog(t("account.transfer"), await newCode("transfer", advice));
}

async function terminal() {
  const advice = t("account.terminalAdvice", { command: "wordrace me sign-in --server URL" });
  openDialog(t("account.terminal"), await newCode("transfer", advice));
}

async function signOutTerminals() {
  await call("POST", "me/sign-out-others");
  toast(t("account.signedOutTerminals"));
}

async function recovery() {
  const consequence = t("account.recoveryConsequence");
  if (!(await confirmed(t("account.recoveryQuestion"), consequence, t("account.recoveryConfirm"))))
    return;
  await showRecoveryCode();
}

export async function showRecoveryCode() {
  const advice = t("account.recoveryAdvice");
  openUntilDone(
    t("account.recoveryTitle"),
    t("account.recoverySavedButton"),
    await newCode("recovery", advice),
  );
}

async function signOut() {
  /** @type {Devices} */
  const { others, has_recovery_code: safe } = await get("me/devices");
  const risk = others ? t("account.signOutWithOtherDevice") : t("account.signOutWithNoWayBack");
  const consequences = safe ? t("account.signOutWithRecovery") : [risk, t("account.signOutAdvice")];
  if (!(await confirmed(t("account.signOutQuestion"), consequences, t("account.signOutConfirm"))))
    return;
  await call("POST", "me/sign-out");
  leave(t("account.signedOut"));
}

async function signOutOthers() {
  const consequence = t("account.signOutOthersConsequence");
  if (
    !(await confirmed(
      t("account.signOutOthersQuestion"),
      consequence,
      t("account.signOutOthersConfirm"),
    ))
  )
    return;
  await call("POST", "me/sign-out-others");
  toast(t("account.signedOutOthers"));
}

async function erase() {
  const consequence = t("account.deleteConsequence");
  if (!(await confirmed(t("account.deleteQuestion"), consequence, t("account.deleteConfirm"))))
    return;
  const id = currentPlayer()?.id;
  await call("DELETE", "me");
  for (const store of id ? [inTab, onDevice] : []) store.forget(String(id));
  leave(t("account.deleted"));
}

/** @param {string} news */
function leave(news) {
  forget();
  replaceWith("");
  toast(news);
}
