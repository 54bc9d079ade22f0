/** Waiting for a quick match. */

import { fill, h, setText } from "../browser/dom.js";
import { replaceWith } from "../browser/navigation.js";
import { notify } from "../browser/notifications.js";
import { asRefusal } from "../server/refusal.js";
import { tick } from "../server/server-time.js";
import { isConnected, on, sendAndForget, sendUntilAnswered } from "../server/socket.js";
import { followedIds } from "../server/subscriptions.js";
import { capitalized, clockFace } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { shapes } from "../widgets/notice.js";

const RIVALS = { people: "People", anyone: "People or bots" };
const LOOKING = "Looking for a rival…";

// One ticket gives one match, however often the line drops.
const newTicket = () => crypto.getRandomValues(new Uint32Array(3)).join("");

/** @param {Visit} visit */
export function quickScreen({ signal }) {
  // Not `performance.now()`, which stands still while a phone sleeps.
  const since = Date.now();
  const state = h("p", "lead", LOOKING);
  const waited = h("p", { class: "clock", role: "timer", "aria-label": "Time waited" });
  const detail = h("p", { role: "status" });
  const offer = h("div", { class: "stack tight", role: "status" });
  const botRule = h("small", { hidden: true }, "Against a bot, the fewest guesses win.");
  let bots = false;
  let ticket = newTicket();
  let asking = new AbortController();
  /** @type {string | null} the match that the ticket has led to */
  let found = null;

  /** @param {string} [bot] a house bot to race instead */
  function queue(bot) {
    asking.abort();
    asking = new AbortController();
    const house_bot = /** @type {AddBot["bot"]} */ (bot);
    return sendUntilAnswered(
      { type: "queue", bots, ticket, house_bot, confirm: true },
      asking.signal,
      (refusal) => showRefusal(`${refusal.message}. This page keeps trying.`),
    ).then(
      () => state.textContent === LOOKING || show(LOOKING, ""),
      (error) => showRefusal(asRefusal(error).message),
    );
  }

  /** @param {{game: View}} message */
  function hear({ game }) {
    // The game that the player has just left may still send a last push.
    if (!game.quick || followedIds.has(game.id) || game.id === found) return;
    found = game.id;
    if (game.status !== "cancelled") notify("Match found");
    confirm();
  }

  /** The match counts from this `watch` on, so only a page that is in sight sends it. */
  async function confirm() {
    const game = found;
    if (!game || document.hidden) return;
    const reply = await sendUntilAnswered({ type: "watch", game }, signal).catch(asRefusal);
    if (found !== game) return;
    if ("game" in reply && reply.game.status !== "cancelled") return replaceWith(`g/${game}`);
    followedIds.add(game);
    sendAndForget({ type: "unwatch", game });
    found = null;
    ticket = newTicket();
    fill(offer, h("p", "", "You missed a match. It counts for nothing."));
    queue();
  }

  /** @type {(headline: string, text: string) => void} */
  function show(headline, text) {
    setText(state, headline);
    setText(detail, text);
    detail.classList.toggle("problem", headline !== LOOKING);
  }

  /** @param {string} why */
  function showRefusal(why) {
    show("You are not in the queue yet", why);
    fill(offer);
  }

  /** @param {Company} others */
  function showCompany(others) {
    const unsuited = others.bots ? "Only bots are waiting." : "Nobody else is waiting.";
    const suited = others.people || (others.bots && bots);
    show(
      LOOKING,
      suited ? "Somebody else is waiting. Looking for a close rating first." : unsuited,
    );
  }

  /** @param {{bot: string}} message */
  function showOffer({ bot }) {
    const race = button(`Race ${capitalized(bot)}, a bot`, () => queue(bot), "button primary");
    fill(offer, h("p", "", "Keep waiting, or:"), race);
    botRule.hidden = false;
  }

  on("game", hear, { signal });
  on("welcome", () => found || queue(), { signal });
  on("company", showCompany, { signal });
  on("offer", showOffer, { signal });
  document.addEventListener("visibilitychange", confirm, { signal });
  signal.addEventListener("abort", () => {
    asking.abort();
    sendAndForget({ type: "unqueue" });
  });
  tick(signal, () => setText(waited, clockFace(Math.max(0, Date.now() - since) / 1000)));
  if (isConnected()) queue();

  return page(
    { title: "Quick match" },
    h("section", "card stack centred", shapes("running"), state, waited, detail, offer, botRule),
    choice("Match me with", "rivals", RIVALS, "people", (value) => {
      bots = value === "anyone";
      botRule.hidden &&= !bots;
      sendAndForget({ type: "unqueue" });
      queue();
    }),
    link("Stop looking", ""),
  );
}
