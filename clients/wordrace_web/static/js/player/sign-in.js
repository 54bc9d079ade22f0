/** Becoming a player: with a name, or with a code from another device. */

import { h } from "../browser/dom.js";
import { onDevice, storageWorks } from "../browser/storage.js";
import { remember, wasSignedOut } from "../server/identity.js";
import { request } from "../server/request.js";
import { button } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { field, form, VERBATIM } from "../widgets/forms.js";

export const REPLACES_PLAYER =
  "This device becomes that player. To get the present one back, save a recovery code first.";

/**
 * @param {ServerInfo} info
 * @param {string} verb
 */
export function nameForm(info, verb) {
  const fields = [
    field("Your name", {
      name: "name",
      required: true,
      autocomplete: "nickname",
      enterkeyhint: "go",
      dir: "auto",
      "data-focus": true,
    }),
    info.needs_access_code &&
      field(
        "Access code",
        { ...VERBATIM, name: "access_code", required: true },
        "This server is private. Its host has the code.",
      ),
  ];
  return [
    wasSignedOut() &&
      h(
        "p",
        "callout",
        "This device has been signed out, or its player is gone from the server. ",
        "Sign in with a code, or start afresh with a name.",
      ),
    storageWarning(),
    form(fields, verb, async (body) => remember(await request("POST", "players", { body }))),
  ];
}

/**
 * @param {string} [warning]
 * @param {string} [value] a code that has already been typed elsewhere
 */
export function signInButton(classes = "button quiet", warning = "", value = "") {
  const hint =
    "On your other device, open Settings and choose “Move to another device”. A recovery code works too.";
  const code = { ...VERBATIM, name: "code", value, required: true, autofocus: true };
  function open() {
    const dialog = openDialog(
      "Sign in with a code",
      warning && h("p", "callout", warning),
      form(field("Code", code, hint), "Sign in", async (values) => {
        await signIn(values.code ?? "");
        dialog.close();
      }),
    );
  }
  return button("Sign in with a code", open, classes);
}

/**
 * With the same key, a transfer code whose reply was lost works again, on this device alone.
 * @param {string} code
 */
async function signIn(code) {
  const key = String(onDevice.read("sign-in-key") ?? crypto.getRandomValues(new Uint32Array(6)));
  onDevice.write("sign-in-key", key);
  const headers = { "Idempotency-Key": key };
  remember(await request("POST", "sessions", { body: { code: code.trim() }, headers }));
}

export function storageWarning() {
  const advice =
    "You can play, but a refresh may forget you. Allow site data for this page, or save a recovery code from Settings.";
  return (
    !storageWorks && h("p", "callout", h("strong", "", "This browser blocks storage. "), advice)
  );
}
