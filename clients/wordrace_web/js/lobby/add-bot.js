/** The choice of a bot to add: the house's own, and the residents that are online. */

import { fill, h } from "../browser/dom.js";
import { ratingOf } from "../player/ratings.js";
import { withKey } from "../server/keys.js";
import { get } from "../server/rest.js";
import { members } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { dotted } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { caption } from "../widgets/layout.js";

/** @type {Record<string, string>} */
const STYLES = {
  "house-random": t("bot.randomStyle"),
  "house-frequency": t("bot.frequencyStyle"),
  "house-vowels": t("bot.vowelsStyle"),
  "house-entropy": t("bot.entropyStyle"),
  "house-expert": t("bot.expertStyle"),
};

/** @type {(room: Room, command: Send) => Promise<void>} */
export async function chooseBot(room, command) {
  const choices = h("ul", "list");
  const seated = new Set(members(room).map(({ id }) => id));

  async function draw() {
    const { bots } = /** @type {BotList} */ (await get("bots"));
    fill(choices, bots.filter((bot) => bot.house || !seated.has(bot.id)).map(item));
  }

  /** @param {ListedBot} bot */
  function item(bot) {
    async function seat() {
      try {
        await withKey([room.id, bot.id], (key) => command({ bot: bot.id, key }));
      } catch (error) {
        await draw();
        throw error;
      }
      dialog.close();
    }
    const rating = !bot.provisional && bot.rating !== null;
    const facts = dotted(
      rating && t("bots.rating", { rating: ratingOf(bot) }),
      bot.busy && t("bots.busy"),
    );
    const notes = [STYLES[bot.id] ?? t("bots.resident"), facts].filter(Boolean);
    return h("li", "", button([caption(bot.name, ...notes), icon("next")], seat, "spread"));
  }

  await draw();
  const dialog = openDialog(t("lobby.addBot"), choices);
}
