/** A teacher's lists and results belong to a player whom only this browser may remember. */

import { fill, h } from "../browser/dom.js";
import { showRecoveryCode } from "../player/account.js";
import { asRefusal } from "../server/refusal.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";

/** Offers a recovery code to somebody who has none, and otherwise stays empty. */
export function wayBackIn() {
  const node = h("div", "stack");
  async function makeCode() {
    await showRecoveryCode();
    fill(node);
  }
  const offer = h(
    "div",
    "callout stack tight",
    h("p", "", t("lists.keepWayBackIn")),
    h("div", "", button(t("account.recoveryButton"), makeCode, "button small")),
  );
  /** @type {Promise<Devices>} */
  const devices = get("me/devices");
  devices.then(({ has_recovery_code }) => fill(node, !has_recovery_code && offer), asRefusal);
  return node;
}
