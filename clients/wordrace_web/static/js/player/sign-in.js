/** Becoming a player: with a name, or with a code from another device. */

import { h } from "../browser/dom.js";
import { storageWorks } from "../browser/storage.js";
import { remember, wasSignedOut } from "../server/identity.js";
import { call } from "../server/rest.js";
import { button } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { field, form, VERBATIM } from "../widgets/forms.js";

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
    form(fields, verb, async (values) => remember(await call("POST", "players", values))),
  ];
}

/**
 * @param {string} [warning]
 * @param {string} [value] a code that has already been typed elsewhere
 */
export function signInButton(classes = "button quiet", warning = "", value = "") {
  const hint =
    "On your other device, open Settings and choose “Move to another device”. A recovery code works too.";
  const open = () =>
    openDialog(
      "Sign in with a code",
      warning && h("p", "callout", warning),
      form(
        field("Code", { ...VERBATIM, name: "code", value, required: true, autofocus: true }, hint),
        "Sign in",
        async ({ code = "" }) => {
          remember(await call("POST", "sessions", { code: code.trim() }));
          document.querySelector("dialog")?.close();
        },
      ),
    );
  return button("Sign in with a code", open, classes);
}

export function storageWarning() {
  const advice =
    "You can play, but a refresh will forget you. Allow site data for this page, or save a recovery code from Settings.";
  return (
    !storageWorks && h("p", "callout", h("strong", "", "This browser blocks storage. "), advice)
  );
}
