/** How a rating is written, with its uncertainty. */

import { language, t } from "../text/catalogue.js";

export const RATING_NOTE = t("leaders.uncertaintyNote");

/**
 * "1,620 ± 40". The true rating is that close 19 times in 20.
 * @param {{rating: number | null, deviation: number | null}} rated
 */
export const ratingOf = ({ rating, deviation }) =>
  [rating ?? 0, 2 * (deviation ?? 0)].map((n) => n.toLocaleString(language)).join("\u00a0±\u00a0");
