/** Dead ends, each with a way on. */

import { h } from "../browser/dom.js";
import { showAgain } from "../browser/navigation.js";
import { on } from "../server/socket.js";
import { button, link } from "./controls.js";
import { page } from "./layout.js";

/**
 * @param {string} title
 * @param {string} explanation
 * @param {Child[]} actions
 */
export function notice(title, explanation, ...actions) {
  const art = h("div", { class: "shapes", "aria-hidden": "true" }, h("i"), h("i"), h("i"));
  const ways = h("div", "actions", actions, link("Home", ""));
  return page(
    { title },
    h("section", "card stack centred", art, h("p", "lead", explanation), ways),
  );
}

export const ownRaceLink = (classes = "button primary") =>
  link("Start your own race", "#race", classes);

/**
 * @param {import("../server/refusal.js").Refusal} refusal
 * @param {Visit} visit
 */
export function troubleScreen(refusal, { id, signal }) {
  if (refusal.code === "not_found" && id) {
    const advice =
      "There is no game at this link. It is too old, or a letter is wrong. Ask for a new one.";
    return notice("This link has expired", advice, ownRaceLink());
  }
  if (!refusal.passing) return notice("Not available", refusal.message);
  if (!signal.aborted) on("welcome", showAgain, { signal });
  const advice = `${refusal.message.replace(/\.$/, "")}. Nothing is lost: your games are kept on the server.`;
  return notice("One moment", advice, button("Try again", showAgain, "button primary"));
}
