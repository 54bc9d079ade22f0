/** A match's settings: the host's form for them, and their words for everybody. */

import { h } from "../browser/dom.js";
import { SETTINGS, settingChips } from "../game/settings.js";
import { call, get } from "../server/rest.js";
import { count } from "../text/wording.js";
import { openDialog } from "../widgets/dialog.js";
import { choice, field, form, menu } from "../widgets/forms.js";

/** @type {Record<string, [string, string]>} */
export const SCORING = {
  points: ["Points", "A solver gets 1 point, and 1 more for each player placed below."],
  wins: ["Wins", "The winner of a round gets 1."],
  knockout: ["Knockout", "Each round, those who do not solve and the last quarter go out."],
};
const PAUSES = [0, 5, 10, 20, 30, 60];

/** @param {string} text */
const numberOrNull = (text) => (text ? Number(text) : null);

/**
 * The match's own fields. Those of its rounds are a race's.
 * @type {Record<string, {control(match: MatchView): Child, read?(text: string): unknown}>}
 */
const FIELDS = {
  title: {
    control: ({ title }) =>
      field("Title", { name: "title", value: title, dir: "auto", placeholder: "Games night" }),
  },
  scoring: {
    control: ({ round, scoring }) => !round && choice("Scoring", "scoring", SCORING, scoring),
  },
  rounds: {
    control: ({ round, rounds }) =>
      field("Rounds", {
        name: "rounds",
        type: "number",
        inputmode: "numeric",
        min: round + 1,
        max: 1000,
        value: rounds,
        placeholder: "No limit",
      }),
    read: numberOrNull,
  },
  advance: {
    control({ advance, settings }) {
      const pauses = [...new Set([...PAUSES, advance ?? 0])].sort((a, b) => a - b);
      /** @type {[string, string][]} */
      const options = pauses.map((n) => [String(n), n ? `After ${count(n, "second")}` : "At once"]);
      options.unshift(["", settings.host_plays ? "When everybody is ready" : "When I say"]);
      return menu("The next round begins", options, String(advance ?? ""), { name: "advance" })
        .node;
    },
    read: numberOrNull,
  },
};

/**
 * The host's form. It sends only what has been changed in it.
 * @param {MatchView} match
 */
export async function openSettings(match) {
  /** @type {DictionaryInfo[]} */
  const dictionaries = await get("dictionaries");
  const last = Object.fromEntries(Object.entries(match.settings).map(([k, v]) => [k, String(v)]));
  /** @param {boolean} more */
  const raceFields = (more) =>
    Object.entries(SETTINGS).map(
      ([name, { control, folded = name === "seats" }]) =>
        folded === more && control?.(name, { kind: "match", last, dictionaries }),
    );
  const fields = [
    h(
      "div",
      "fields",
      Object.values(FIELDS).map(({ control }) => control(match)),
      raceFields(false),
    ),
    h("details", "", h("summary", "", "More options"), h("div", "fields", raceFields(true))),
  ];
  const node = form(fields, "Save", async (values) => {
    /** @param {Record<string, {read?(text: string): unknown}>} known */
    const changed = (known) =>
      Object.fromEntries(
        Object.entries(known).flatMap(([name, { read = String }]) => {
          const value = values[name];
          // A new word list comes with the length that the form shows for it.
          const moved = name === "length" && values.dictionary !== before.get("dictionary");
          return value !== undefined && (moved || value !== before.get(name))
            ? [[name, read(value)]]
            : [];
        }),
      );
    await call("PATCH", `matches/${match.id}`, { ...changed(FIELDS), settings: changed(SETTINGS) });
    dialog.close();
  });
  node.classList.add("long");
  const before = new FormData(node);
  const dialog = openDialog("Match settings", node);
}

/** @param {MatchView} match */
export function matchChips({ settings, scoring, rounds, advance, word_count, ...match }) {
  const chips = settingChips(
    settings,
    match.any_letters && "Any letters are a guess",
    match.locked && "Locked",
  );
  // The host's words have lengths of their own.
  const length = [...chips.children].find(
    (chip) => chip.textContent === `${settings.length} letters`,
  );
  if (word_count !== null) length?.replaceChildren("The host's words");
  const facts = [
    SCORING[scoring]?.[0] ?? scoring,
    rounds !== null && count(rounds, "round"),
    advance !== null && (advance ? `${advance} s between rounds` : "No pause between rounds"),
  ];
  chips.prepend(...facts.flatMap((fact) => (fact ? h("li", "", fact) : [])));
  return chips;
}
