/** What a player can do once their board has closed. */

import { h } from "../browser/dom.js";
import { pathIn } from "../player/word-language.js";
import { t } from "../text/catalogue.js";
import { link } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { controls } from "./actions.js";
import { can, isRematched } from "./view.js";

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export function nextSteps(view, signal) {
  const rival =
    view.quick &&
    view.you &&
    link(t("next.newRival"), pathIn(view.settings.dictionary, "#quick"), "button primary");
  return h("div", "actions", rival, onward(view), controls("nextSteps", view, signal));
}

/** @param {View} view where to go, for somebody who is offered no rematch */
function onward(view) {
  if (can(view, "rematch")) return null;
  const { mode } = view.settings;
  /** @type {(label: Child, path: string) => Child} */
  const way = (label, path) => link(label, path, "button primary");
  if (view.challenge)
    return way(view.you ? t("next.howEveryoneDid") : t("next.tryChallenge"), `c/${view.challenge}`);
  if (mode === "daily")
    return way([icon("calendar"), t("next.moreDays")], pathIn(view.settings.series, "#archive"));
  if (isRematched(view)) return way(t("next.watchRematch"), `g/${view.rematch}#watch`);
  return way(t("next.playAGame"), "");
}
