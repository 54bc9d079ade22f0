/** Settings: the look of this device, and the player's identity. */

import { stillBoard } from "../boards/board.js";
import { h } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { prefer, preferences } from "../browser/preferences.js";
import { currentPlayer, forget, remember } from "../server/identity.js";
import { call, get } from "../server/rest.js";
import { copy } from "../widgets/clipboard.js";
import { button } from "../widgets/controls.js";
import { confirmed, openDialog, openUntilDone } from "../widgets/dialog.js";
import { choice, field, form } from "../widgets/forms.js";
import { card, page } from "../widgets/layout.js";
import { resetHistory } from "./reset.js";
import { REPLACES_PLAYER, signInButton, storageWarning } from "./sign-in.js";

export function accountScreen() {
  const name = field("Your name", {
    name: "name",
    required: true,
    dir: "auto",
    value: currentPlayer()?.name,
  });
  return page(
    { title: "Settings" },
    storageWarning(),
    h("section", "card", form(name, "Rename", rename, "inline")),
    card(
      "Look and sound",
      h("div", "opening centred", stillBoard([{ word: "races", marks: "GYBGY" }], 5)),
      preference("Theme", "theme", { auto: "Device", light: "Light", dark: "Dark" }),
      preference("Contrast", "contrast", { auto: "Device", normal: "Normal", high: "High" }),
      preference("Chime for news in a background tab", "sound", { on: "On", off: "Off" }),
    ),
    card(
      "Your devices",
      h(
        "small",
        "",
        "There is no password. A code carries your name, statistics and games to another device.",
      ),
      button("Move to another device", transfer),
      button("Make a recovery code", recovery),
      signInButton("button", REPLACES_PLAYER),
      button("Sign out other devices", signOutOthers),
      button("Sign out of this device", signOut),
    ),
    card(
      "Start over",
      button("Reset my history", resetHistory, "button danger"),
      button("Delete me", erase, "button danger"),
    ),
  );
}

/** @type {(label: string, name: "theme" | "contrast" | "sound", options: Record<string, string>) => Child} */
const preference = (label, name, options) =>
  choice(label, name, options, preferences()[name], (value) => prefer({ [name]: value }));

/** @param {Record<string, string>} values */
async function rename(values) {
  /** @type {Player} */
  const renamed = await call("PATCH", "me", values);
  const player = currentPlayer();
  if (player) remember({ ...player, name: renamed.name });
  toast("Renamed");
}

/** @type {(kind: string, advice: string) => Promise<Child>} */
async function newCode(kind, advice) {
  /** @type {Code} */
  const { code } = await call("POST", `me/${kind}-code`);
  // A toast would be behind the dialog.
  const copier = button(
    "Copy",
    async () => (await copy(code)) && copier.replaceChildren("Copied"),
    "button primary",
  );
  return [h("p", "code centred", code), h("p", "", advice), copier];
}

async function transfer() {
  const advice =
    "On the other device, open this site and choose “Sign in with a code”. The code works once, within 10 minutes.";
  openDialog("Move to another device", await newCode("transfer", advice));
}

async function recovery() {
  const consequence =
    "It signs you in again if you lose every device. Any earlier recovery code stops working.";
  if (!(await confirmed("Make a recovery code?", consequence, "Make it"))) return;
  const advice = "Keep it safe: it is shown only now, and whoever has it can sign in as you.";
  openUntilDone("Your recovery code", "I have saved it", await newCode("recovery", advice));
}

async function signOut() {
  /** @type {Devices} */
  const { others, has_recovery_code: safe } = await get("me/devices");
  const risk = others
    ? "You have no recovery code, so only a device that is still signed in can let you back in."
    : "There is no way back in: you have no recovery code and no other device. Your statistics and streak would be lost.";
  const consequences = safe
    ? "Your statistics and games are kept. Your recovery code signs you back in, so make sure that you still have it."
    : [risk, "To be safe, cancel and make a recovery code first."];
  if (!(await confirmed("Sign out of this device?", consequences, "Sign out"))) return;
  await call("POST", "me/sign-out");
  leave("Signed out");
}

async function signOutOthers() {
  const consequence = "Only this one stays signed in.";
  if (!(await confirmed("Sign out other devices?", consequence, "Sign them out"))) return;
  await call("POST", "me/sign-out-others");
  toast("Your other devices are signed out");
}

async function erase() {
  const consequence = "Your name, statistics and rating are removed for good.";
  if (!(await confirmed("Delete yourself?", consequence, "Delete"))) return;
  await call("DELETE", "me");
  leave("Your player is deleted");
}

/** @param {string} news */
function leave(news) {
  forget();
  replaceWith("");
  toast(news);
}
