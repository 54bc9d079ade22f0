/** Dead ends, each with a way on. */

import { h } from "../browser/dom.js";
import { placeOf, showAgain } from "../browser/navigation.js";
import { onWake } from "../browser/waking.js";
import { on } from "../server/socket.js";
import { wasFollowed } from "../server/subscriptions.js";
import { t } from "../text/catalogue.js";
import { button, link } from "./controls.js";
import { page } from "./layout.js";

const RETRY_SECONDS = 8;

/**
 * @param {string} title
 * @param {Child} explanation
 * @param {Child[]} actions
 */
export function notice(title, explanation, ...actions) {
  const ways = h("div", "actions", actions, link(t("navigation.home"), ""));
  return page(
    { title },
    h("section", "card stack centred", shapes(), h("p", "lead", explanation), ways),
  );
}

export const shapes = (classes = "") =>
  h("div", { class: `shapes ${classes}`, "aria-hidden": "true" }, h("i"), h("i"), h("i"));

export const ownRaceLink = (classes = "button primary") =>
  link(t("trouble.startOwnRace"), "#race", classes);

/**
 * @param {import("../server/refusal.js").Refusal} refusal
 * @param {Visit} visit
 */
export function troubleScreen(refusal, { id, signal }) {
  if (refusal.code === "not_found" && wasFollowed()) {
    const isMatch = placeOf(location.href)?.kind === "m";
    const title = isMatch ? t("trouble.matchGone") : t("trouble.gameGone");
    return notice(title, t("trouble.goneExplained"), ownRaceLink());
  }
  if (refusal.code === "not_found" && id) {
    const advice = t("trouble.noSuchCodeExplained");
    return notice(t("trouble.noSuchCode"), advice, ownRaceLink());
  }
  if (!refusal.temporary) return notice(t("trouble.notAvailable"), refusal.message);
  if (!signal.aborted) on("welcome", showAgain, { signal });
  onWake(showAgain, signal);
  const wait = 1000 * Math.max(refusal.retryAfter, RETRY_SECONDS);
  setTimeout(() => signal.aborted || document.hidden || showAgain(), wait);
  const advice = [`${refusal.message}.`, h("br"), t("trouble.nothingLost")];
  return notice(
    t("trouble.oneMoment"),
    advice,
    button(t("trouble.tryAgainButton"), showAgain, "button primary"),
  );
}
