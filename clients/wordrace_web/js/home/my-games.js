/** The games that the player can carry on with. */

import { h, redraw } from "../browser/dom.js";
import { onWake } from "../browser/waking.js";
import { asRefusal } from "../server/refusal.js";
import { get } from "../server/rest.js";
import { connect, isConnected, on } from "../server/socket.js";
import { isOver, mySeat, rivalsOf } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { boardInWords, dotted, gameTitle, isolated } from "../text/wording.js";
import { foldedList } from "./folded-list.js";
import { unusualWords } from "./language-menu.js";

const MOST = 12;

/**
 * @param {import("../widgets/current.js").Keeper} current
 * @param {AbortSignal} signal
 */
export function myGames(current, signal) {
  const node = h("section", "stack tight");
  /** @type {string[]} */
  let ids = [];
  const read = current.keep(
    async () => (await Promise.all(ids.map(load))).flat(),
    (items) => redraw(node, items, () => foldedList(t("home.unfinishedHeading"), items, MOST)),
  );
  /** @param {Welcome} welcome */
  function onWelcome({ games }) {
    ids = games.slice(-MOST).reverse();
    read();
  }
  on("welcome", onWelcome, { signal });
  // Only a new socket's welcome lists the games, those begun on other devices among them.
  const ask = () => isConnected() && !signal.aborted && connect();
  onWake(ask, signal);
  ask();
  return node;
}

/** @param {string} id */
async function load(id) {
  try {
    /** @type {View} */
    const view = await get(`games/${id}`);
    return isOver(view) || view.match || view.word_count ? [] : [item(view)];
  } catch (error) {
    if (asRefusal(error).code !== "not_found") throw error;
    return [];
  }
}

/** @param {View} view */
function item(view) {
  const me = mySeat(view);
  const [rival] = rivalsOf(view);
  const company =
    view.player_count > 2 || !me
      ? t("home.players", { count: view.player_count })
      : rival && t("home.withPlayers", { names: isolated(rival.name) });
  const progress =
    view.status === "lobby"
      ? t("home.inLobby")
      : me?.rows.length
        ? boardInWords(me)
        : t("home.underWay");
  const facts = dotted(progress, company, unusualWords(view.settings.dictionary));
  return { path: `g/${view.id}`, title: gameTitle(view), facts };
}
