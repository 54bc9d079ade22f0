/** The results of a match or of homework, as files. */

import { saveFile } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";

/**
 * A plain link would carry no token, and a class's results are only for its teacher.
 * The file is dated by this device's clock, and a spreadsheet is in the page's language.
 * @param {string} record its route: `matches/ID` or `challenges/ID`
 * @param {string} suffix
 * @param {string} format as a person calls it
 */
export function download(record, suffix, format, classes = "button small") {
  const query = new URLSearchParams({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  if (suffix === "xlsx") query.set("language", document.documentElement.lang);
  const save = async () => saveFile(await get(`${record}/results.${suffix}?${query}`));
  const control = button([icon("save"), format], save, classes);
  control.setAttribute("aria-label", t("match.download", { format }));
  return control;
}

/** @param {string} record as for `download` */
export const downloads = (record, classes = "button small") => [
  download(record, "xlsx", t("report.spreadsheet"), classes),
  download(record, "csv", "CSV", `${classes} quiet`),
];
