/** A pupil's name in one class, which leaves their name elsewhere as it is. */

import { h } from "../browser/dom.js";
import { Refusal } from "../server/refusal.js";
import { call, get } from "../server/rest.js";
import { myRow } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { openDialog } from "../widgets/dialog.js";
import { field, form } from "../widgets/forms.js";

/**
 * @param {string} id
 * @param {string} [why] the pupil's usual name has been refused
 */
export async function askName(id, why) {
  const before = why ? undefined : myRow(await get(`matches/${id}`))?.name;
  const name = field(
    t("signIn.yourName"),
    {
      name: "name",
      limit: "name",
      value: before,
      required: true,
      autofocus: true,
      dir: "auto",
      autocomplete: "off",
    },
    t("class.nameHereHint"),
  );
  /** @param {Record<string, string>} values */
  async function save({ name = "" }) {
    /** @type {MatchView} */
    const match = await call("POST", `matches/${id}/join`, { name });
    // A name that is taken gets a number, so the one that was asked for need only begin it.
    if (before && myRow(match)?.name === before && !before.startsWith(name.trim()))
      throw new Refusal({ code: "forbidden", detail: t("class.namedByHost") });
    dialog.close();
  }
  const dialog = openDialog(
    t("class.nameHere"),
    why && h("p", "callout", why),
    form(name, why ? t("lobby.takeSeat") : t("matchSettings.save"), save),
  );
  // A latecomer is still typing when the next round begins.
  dialog.classList.toggle("lasting", Boolean(why));
}
