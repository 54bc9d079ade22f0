/** Waiting for a quick match. */

import { fill, h, setText } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { notify } from "../browser/notifications.js";
import { asRefusal } from "../server/refusal.js";
import { tick } from "../server/server-time.js";
import { isConnected, on, sendAndForget, sendUntilAnswered } from "../server/socket.js";
import { capitalized, clockFace } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { shapes } from "../widgets/notice.js";

const RIVALS = { people: "People", anyone: "People or bots" };

/** @param {Visit} visit */
export function quickScreen({ signal }) {
  const since = performance.now();
  const waited = h("p", { class: "clock", role: "timer", "aria-label": "Time waited" });
  const offer = h("div", { class: "stack tight", role: "status" });
  let bots = false;
  // One ticket gives one match, however often the line drops.
  const ticket = crypto.getRandomValues(new Uint32Array(3)).join("");

  /** @param {string} [bot] a house bot to race instead */
  const queue = (bot) =>
    sendUntilAnswered(
      { type: "queue", bots, ticket, house_bot: /** @type {AddBot["bot"]} */ (bot) },
      signal,
    ).catch((error) => fill(offer, h("p", "problem", asRefusal(error).message)));

  /** @param {{game: View}} message */
  function accept({ game }) {
    // The game that the player has just left may still send a last push.
    if (!game.quick || (game.starts_at ?? 0) < game.now - (performance.now() - since)) return;
    notify("Match found");
    replaceWith(`g/${game.id}`);
  }

  /** @param {{bot: string}} message */
  function showOffer({ bot }) {
    const race = button(`Race ${capitalized(bot)}, a bot`, () => queue(bot), "button primary");
    fill(offer, h("p", "", "Nobody is here yet. Keep waiting, or:"), race);
  }

  on("game", accept, { signal });
  on("welcome", () => queue(), { signal });
  on("offer", showOffer, { signal });
  signal.addEventListener("abort", () => sendAndForget({ type: "unqueue" }));
  tick(signal, () => setText(waited, clockFace((performance.now() - since) / 1000)));
  if (isConnected()) queue();

  return page(
    { title: "Quick match" },
    h(
      "section",
      "card stack centred",
      shapes("running"),
      h("p", "lead", "Looking for a rival…"),
      waited,
      offer,
    ),
    choice("Match me with", "rivals", RIVALS, "people", (value) => {
      bots = value === "anyone";
      sendAndForget({ type: "unqueue" });
      queue();
    }),
    link("Stop looking", ""),
  );
}
