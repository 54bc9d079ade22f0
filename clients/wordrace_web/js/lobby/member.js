/** What the host of a match can do about one member: their team, their name and the host's role. */

import { can } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { isHouseBot } from "../text/house-bots.js";
import { isolated } from "../text/wording.js";
import { button } from "../widgets/controls.js";
import { confirmed, openDialog } from "../widgets/dialog.js";
import { field, form, menu } from "../widgets/forms.js";
import { teamName } from "./teams.js";

/** @type {(match: MatchView, row: Member, command: Send) => void} */
export function openMember(match, { id: player, name, team, away, left, resident }, command) {
  const other = player !== match.host;
  /** @type {[string, string][]} */
  const teams = match.teams.map((_, index) => [String(index + 1), teamName(index + 1)]);
  const fields = [
    player !== match.stands_in_for &&
      field(
        t("member.name"),
        {
          name: "name",
          limit: "name",
          value: name,
          required: true,
          dir: "auto",
          autocomplete: "off",
        },
        other ? t("member.nameHint") : "",
      ),
    can(match, "move") && menu(t("member.team"), teams, String(team), { name: "team" }).node,
  ];
  /** @param {Record<string, string>} values */
  async function save(values) {
    if (values.name && values.name !== name)
      await command({ type: "rename", player, name: values.name });
    if (values.team && Number(values.team) !== team)
      await command({ type: "team", player, team: Number(values.team) });
    dialog.close();
  }
  async function handOver() {
    const question = t("member.handOverQuestion", { name: isolated(name) });
    if (!(await confirmed(question, t("member.handOverConsequence"), t("member.handOver")))) return;
    await command({ type: "host", player });
    dialog.close();
  }
  const heir = other && !isHouseBot(player) && !resident && !away && !left;
  const dialog = openDialog(
    name,
    form(fields, t("matchSettings.save"), save),
    can(match, "host") && heir && button(t("member.handOver"), handOver),
  );
}
