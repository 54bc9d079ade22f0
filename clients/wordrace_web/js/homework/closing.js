/** When homework closes. It is typed and shown in this device's time zone. */

import { h } from "../browser/dom.js";
import { t } from "../text/catalogue.js";
import { field } from "../widgets/forms.js";

const END_OF_DAY = "23:59";

/**
 * @param {number | null} moment
 * @returns {{date: string, time: string}} as the fields hold it
 */
export function asTyped(moment) {
  if (moment === null) return { date: "", time: END_OF_DAY };
  const local = new Date(moment - 60_000 * new Date(moment).getTimezoneOffset()).toISOString();
  return { date: local.slice(0, 10), time: local.slice(11, 16) };
}

/** @param {Record<string, string>} values */
export const closesAt = ({ date, time }) =>
  date ? Math.max(0, new Date(`${date}T${time || END_OF_DAY}`).getTime()) : null;

/** @param {Record<string, string>} values */
export function closingFields({ date, time = END_OF_DAY }) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  // A longer year would be no date at all, and so leave the homework open.
  const day = { type: "date", name: "date", value: date, max: "9999-12-31" };
  return h(
    "div",
    "closing",
    field(t("homework.closingDate"), day),
    field(t("homework.closingTime"), { type: "time", name: "time", value: time }),
    h("small", "", t("homework.closingHint", { zone })),
  );
}
