/** Becoming a player: with a name, or with a code from another device. */

import { h } from "../browser/dom.js";
import { onDevice, storageWorks } from "../browser/storage.js";
import { remember, wasSignedOut } from "../server/identity.js";
import { newKey } from "../server/keys.js";
import { request } from "../server/request.js";
import { make } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { field, form, VERBATIM } from "../widgets/forms.js";

export const REPLACES_PLAYER = t("signIn.replacesPlayer");

/**
 * @param {ServerInfo} info
 * @param {string} verb
 * @param {(name: string) => Promise<boolean>} [goOn] asked before the player is made
 */
export function nameForm(info, verb, goOn) {
  if (info.proxy_sign_in) return [h("p", "callout", t("signIn.throughProxy"))];
  const fields = [
    field(t("signIn.yourName"), {
      name: "name",
      limit: "name",
      required: true,
      autocomplete: "nickname",
      enterkeyhint: "go",
      dir: "auto",
      "data-focus": true,
    }),
    info.needs_access_code &&
      field(
        t("signIn.accessCode"),
        { ...VERBATIM, name: "access_code", required: true },
        t("signIn.accessCodeHint"),
      ),
  ];
  return [
    wasSignedOut() && h("p", "callout", t("signIn.wasSignedOut")),
    storageWarning(),
    form(fields, verb, async (body) => {
      if (!goOn || (await goOn(body.name ?? ""))) remember(await make("players", body));
    }),
  ];
}

/**
 * @param {string} [warning]
 * @param {string} [value] a code that has already been typed elsewhere
 */
export function signInButton(classes = "button quiet", warning = "", value = "") {
  const hint = t("signIn.codeHint");
  const code = { ...VERBATIM, name: "code", value, required: true, autofocus: true };
  function open() {
    const dialog = openDialog(
      t("signIn.withCode"),
      warning && h("p", "callout", warning),
      form(field(t("signIn.code"), code, hint), t("signIn.submit"), async (values) => {
        await signIn(values.code ?? "");
        dialog.close();
      }),
    );
  }
  return button(t("signIn.withCode"), open, classes);
}

/**
 * With the same key, a transfer code whose reply was lost works again, on this device alone.
 * @param {string} code
 */
export async function signIn(code) {
  const key = String(onDevice.read("sign-in-key") ?? newKey());
  onDevice.write("sign-in-key", key);
  remember(await request("POST", "sessions", { body: { code: code.trim() }, key }));
}

export function storageWarning() {
  const advice = t("signIn.storageAdvice");
  return (
    !storageWorks && h("p", "callout", h("strong", "", t("signIn.storageBlocked")), " ", advice)
  );
}
