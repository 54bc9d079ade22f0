/** The menu of the page's language, for the settings and for a visitor who has no name yet. */

import { h } from "../browser/dom.js";
import { chooseLanguage, chosenLanguage } from "../browser/page-language.js";
import { pageLanguages, t } from "../text/catalogue.js";
import { iconButton } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { form, menu } from "../widgets/forms.js";

export function pageLanguageForm() {
  const { select, node } = menu(
    t("account.pageLanguage"),
    [["", t("account.pageLanguageOfBrowser")], ...Object.entries(pageLanguages)],
    chosenLanguage(),
  );
  for (const option of select.options) if (option.value) option.lang = option.value;
  // A toast would be behind a dialog.
  const problem = h("p", { class: "problem", role: "alert" });
  const change = () =>
    chooseLanguage(select.value) || problem.replaceChildren(t("account.pageLanguageNeedsCookies"));
  return [
    form([node, problem], t("account.changeLanguageButton"), change),
    h("small", "", t("account.pageLanguageNote")),
  ];
}

/** A globe, which somebody who cannot read the page can still find. */
export function pageLanguageButton() {
  const title = t("account.changeLanguageButton");
  return iconButton("globe", title, () => openDialog(title, pageLanguageForm()));
}
