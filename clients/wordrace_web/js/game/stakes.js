/** What giving up would cost. The terminal says the same, and tests hold both to the server. */

import { mySeat } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { sentences } from "../text/wording.js";

/** @param {View} view */
export function stakes(view) {
  const { settings, field, practice } = view;
  if (field?.cut) {
    const found = view.players.some(({ status }) => status === "solved");
    return found ? t("giveUp.knockedOut") : t("giveUp.knockedOutUnless");
  }
  if (view.match) return t("giveUp.round");
  if (settings.mode === "race") return sentences(t("giveUp.race"), view.rated && t("giveUp.rated"));
  if (view.word_count) return t("giveUp.homework");
  if (view.challenge) return t("giveUp.challenge");
  const daily = settings.mode === "daily" && !practice;
  const counts = mySeat(view)?.rows.length && !view.chosen_word && !practice;
  return sentences(
    daily ? t("giveUp.daily") : t("giveUp.solo"),
    daily && (view.late ? t("giveUp.streakStays") : t("giveUp.streakBreaks")),
    counts ? t("giveUp.counted") : t("giveUp.notCounted"),
  );
}
