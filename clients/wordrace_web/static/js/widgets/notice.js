/** Dead ends, each with a way on. */

import { h } from "../browser/dom.js";
import { placeOf, showAgain } from "../browser/navigation.js";
import { on } from "../server/socket.js";
import { wasFollowed } from "../server/subscriptions.js";
import { button, link } from "./controls.js";
import { page } from "./layout.js";

/**
 * @param {string} title
 * @param {Child} explanation
 * @param {Child[]} actions
 */
export function notice(title, explanation, ...actions) {
  const ways = h("div", "actions", actions, link("Home", ""));
  return page(
    { title },
    h("section", "card stack centred", shapes(), h("p", "lead", explanation), ways),
  );
}

export const shapes = (classes = "") =>
  h("div", { class: `shapes ${classes}`, "aria-hidden": "true" }, h("i"), h("i"), h("i"));

export const ownRaceLink = (classes = "button primary") =>
  link("Start your own race", "#race", classes);

/**
 * @param {import("../server/refusal.js").Refusal} refusal
 * @param {Visit} visit
 */
export function troubleScreen(refusal, { id, signal }) {
  if (refusal.code === "not_found" && wasFollowed()) {
    const kind = placeOf(location.href)?.kind === "m" ? "match" : "game";
    return notice(`This ${kind} is gone`, "The server no longer has it.", ownRaceLink());
  }
  if (refusal.code === "not_found" && id) {
    const advice =
      "There is nothing at this link. A letter of its code is wrong, or it is too old.";
    return notice("No such code", advice, ownRaceLink());
  }
  if (!refusal.temporary) return notice("Not available", refusal.message);
  if (!signal.aborted) on("welcome", showAgain, { signal });
  const advice = [
    `${refusal.message}.`,
    h("br"),
    "Nothing is lost: your games are kept on the server.",
  ];
  return notice("One moment", advice, button("Try again", showAgain, "button primary"));
}
