/** Asking whose player was saved in this browser before the host's sign-in began. */

import { h } from "../browser/dom.js";
import { showAgain } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { onDevice } from "../browser/storage.js";
import { currentPlayer, takeUnclaimed, unclaimed } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { card, page } from "../widgets/layout.js";
import { signIn } from "./sign-in.js";

const answered = () => `claim-answered:${currentPlayer()?.id}`;

/** Everybody who signs in here is asked once. */
export const mustAsk = () => Boolean(currentPlayer() && unclaimed() && !onDevice.read(answered()));

export function claimScreen() {
  const goOn = () => {
    onDevice.write(answered(), true);
    showAgain();
  };
  const answers = h("div", "actions", claimButton("button primary"), button(t("claim.no"), goOn));
  return page({ title: t("claim.title") }, card(t("claim.question"), t("claim.effect"), answers));
}

export function claimButton(classes = "button") {
  const older = unclaimed();
  return older && button(t("claim.yes", { name: older.name }), () => claim(older.token), classes);
}

/** @param {string} token */
async function claim(token) {
  try {
    await signIn(token);
  } catch (error) {
    const { reason, message } = asRefusal(error);
    if (reason !== "unknown_token" && reason !== "other_identity") throw error;
    toast(message);
  }
  takeUnclaimed();
  showAgain();
}
