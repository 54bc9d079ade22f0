/** The results of a match or of homework, as files. */

import { saveFile } from "../browser/dom.js";
import { get } from "../server/rest.js";
import { language, t } from "../text/catalogue.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";

/**
 * A plain link would carry no token, and a class's results are only for its teacher.
 * @param {string} record its route: `matches/ID` or `challenges/ID`
 * @param {string} ending what follows `results.`
 * @param {string} format as a person calls it
 */
export function download(record, ending, format, classes = "button small") {
  const save = async () => saveFile(await get(`${record}/results.${ending}`));
  const control = button([icon("save"), format], save, classes);
  control.setAttribute("aria-label", t("match.download", { format }));
  return control;
}

/**
 * The spreadsheet, in the page's language and this device's time zone, and then the CSV.
 * @param {string} record as for `download`
 */
export function downloads(record, classes = "button small") {
  const query = new URLSearchParams({
    language: language.replace(/-.*/, ""),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  return [
    download(record, `xlsx?${query}`, t("report.spreadsheet"), classes),
    download(record, "csv", "CSV", `${classes} quiet`),
  ];
}
