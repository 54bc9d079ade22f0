/** Waiting for a quick match. */

import { fill, h, setText } from "../browser/dom.js";
import { replaceWith, showAgain } from "../browser/navigation.js";
import { notify } from "../browser/notifications.js";
import { titleIn, wordsAsked } from "../player/words-asked.js";
import { asRefusal } from "../server/refusal.js";
import { tick } from "../server/server-time.js";
import { isConnected, on, sendAndForget, sendUntilAnswered } from "../server/socket.js";
import { followedIds } from "../server/subscriptions.js";
import { t } from "../text/catalogue.js";
import { botName } from "../text/house-bots.js";
import { clockFace } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { shapes } from "../widgets/notice.js";
import { USUAL_DICTIONARY } from "./language-menu.js";

const RIVALS = { people: t("quick.people"), anyone: t("quick.peopleOrBots") };

// One ticket gives one match, however often the line drops.
const newTicket = () => crypto.getRandomValues(new Uint32Array(3)).join("");

/** @param {Visit} visit */
export async function quickScreen({ signal }) {
  const { dictionary = USUAL_DICTIONARY, news } = await wordsAsked();
  const title = titleIn(t("quick.title"), dictionary);
  // Nobody is queued for words that they did not ask for, nor once they have left.
  if (news || signal.aborted)
    return page({ title }, news, button(t("quick.lookAnyway"), showAgain, "button primary"));
  return page({ title }, search(dictionary, signal));
}

/**
 * @param {string} dictionary
 * @param {AbortSignal} signal
 */
function search(dictionary, signal) {
  // Not `performance.now()`, which stands still while a phone sleeps.
  const since = Date.now();
  const state = h("p", "lead", t("quick.looking"));
  const waited = h("p", { class: "clock", role: "timer", "aria-label": t("quick.timeWaited") });
  const detail = h("p", { role: "status" });
  const offer = h("div", { class: "stack tight", role: "status" });
  const botRule = h("small", { hidden: true }, t("quick.botRule"));
  let bots = false;
  let refused = false;
  let ticket = newTicket();
  let asking = new AbortController();
  /** @type {string | null} the match that the ticket has led to */
  let found = null;

  /** @param {string} [bot] a house bot to race instead */
  function queue(bot) {
    asking.abort();
    asking = new AbortController();
    const house_bot = /** @type {Queue["house_bot"]} */ (bot);
    return sendUntilAnswered(
      { type: "queue", dictionary, bots, ticket, house_bot, confirm: true },
      asking.signal,
      (refusal) => showRefusal(t("quick.keepsTrying", { problem: refusal.message })),
    ).then(
      () => refused && show(""),
      (error) => showRefusal(asRefusal(error).message),
    );
  }

  /** @param {{game: View}} message */
  function hear({ game }) {
    // The game that the player has just left may still send a last push.
    if (!game.quick || followedIds.has(game.id) || game.id === found) return;
    found = game.id;
    if (game.status !== "cancelled") notify(t("quick.found"));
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
    fill(offer, h("p", "", t("quick.missed")));
    queue();
  }

  /** @param {string} text */
  function show(text, isRefusal = false) {
    refused = isRefusal;
    setText(state, refused ? t("quick.notInQueue") : t("quick.looking"));
    setText(detail, text);
    detail.classList.toggle("problem", refused);
  }

  /** @param {string} why */
  function showRefusal(why) {
    show(why, true);
    fill(offer);
  }

  /** @param {Company} others */
  function showCompany(others) {
    const unsuited = others.bots ? t("quick.onlyBots") : t("quick.nobodyElse");
    const suited = others.people || (others.bots && bots);
    show(suited ? t("quick.somebodyElse") : unsuited);
  }

  /** @param {{bot: string}} message */
  function showOffer({ bot }) {
    const race = button(
      t("quick.raceBot", { name: botName(bot) }),
      () => queue(bot),
      "button primary",
    );
    fill(offer, h("p", "", t("quick.keepWaitingOr")), race);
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

  return [
    h("section", "card stack centred", shapes("running"), state, waited, detail, offer, botRule),
    choice(t("quick.matchMeWith"), "rivals", RIVALS, "people", (value) => {
      bots = value === "anyone";
      botRule.hidden &&= !bots;
      sendAndForget({ type: "unqueue" });
      queue();
    }),
    link(t("quick.stop"), ""),
  ];
}
