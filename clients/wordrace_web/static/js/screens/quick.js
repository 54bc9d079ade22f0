/** Waiting for a quick match. */

import { beckon } from "../attention.js";
import { tick } from "../clock.js";
import { button, link } from "../components/controls.js";
import { choice } from "../components/forms.js";
import { page } from "../components/page.js";
import { fill, h, setText } from "../dom.js";
import { replaceWith } from "../navigation.js";
import { asRefusal } from "../refusal.js";
import { get } from "../rest.js";
import { insist, isConnected, mention, on, send } from "../socket.js";
import { capitalized, clockFace } from "../wording.js";

/** @param {Visit} visit */
export function quickScreen({ signal }) {
  const since = performance.now();
  const waited = h("p", { class: "clock", role: "timer", "aria-label": "Time waited" });
  const offer = h("div", { class: "stack tight", role: "status" });
  let bots = false;

  const queue = () =>
    insist({ type: "queue", bots }, signal).catch((error) =>
      fill(offer, h("p", "problem", asRefusal(error).message)),
    );

  /** @param {View | undefined} view */
  function accept(view) {
    const me = view?.players.find((player) => player.id === view.you);
    // An old quick match, left half played, is not the one being waited for.
    const fresh = view?.quick && (view.starts_at ?? 0) >= view.now - (performance.now() - since);
    if (!view || !fresh || me?.status !== "playing" || signal.aborted) return;
    beckon("Match found");
    replaceWith(`g/${view.id}`);
  }

  /** @param {{games: string[]}} welcome a match may have been made while the line was down */
  async function resume({ games }) {
    for (const id of games.slice(-3)) {
      accept(
        await /** @type {Promise<View>} */ (get(`games/${id}`)).catch(
          (error) => void asRefusal(error),
        ),
      );
    }
    queue();
  }

  /** @param {{bot: string}} message */
  function showOffer({ bot }) {
    const race = button(
      `Race ${capitalized(bot)}, a bot`,
      () => send({ type: "queue", house_bot: bot }),
      "button primary",
    );
    fill(offer, h("p", "", "Nobody is here yet. Keep waiting, or:"), race);
  }

  on("game", ({ game }) => accept(game), { signal });
  on("welcome", resume, { signal });
  on("offer", showOffer, { signal });
  signal.addEventListener("abort", () => mention({ type: "unqueue" }));
  tick(signal, () => setText(waited, clockFace((performance.now() - since) / 1000)));
  if (isConnected()) queue();

  return page(
    { title: "Quick match" },
    h(
      "section",
      "card stack centred",
      h("div", { class: "shapes running", "aria-hidden": "true" }, h("i"), h("i"), h("i")),
      h("p", "lead", "Looking for a rival…"),
      waited,
      offer,
    ),
    choice(
      "Match me with",
      "rivals",
      [
        ["people", "People"],
        ["anyone", "People or bots"],
      ],
      "people",
      (value) => {
        bots = value === "anyone";
        mention({ type: "unqueue" });
        queue();
      },
    ),
    link("Stop looking", ""),
  );
}
