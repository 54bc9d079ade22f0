/** The host's form for a match's settings. */

import { h } from "../browser/dom.js";
import { onDevice } from "../browser/storage.js";
import { SETTINGS, worded } from "../game/settings.js";
import { OPTIONS } from "../server/options.js";
import { call, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { openDialog } from "../widgets/dialog.js";
import { choice, field, form, menu } from "../widgets/forms.js";
import { isBestOf, SCORING } from "./chips.js";

const PAUSES = [0, 5, 10, 20, 30, 60];
// The server knows "best of" as wins over a number of rounds.
const BEST_OF = "best_of";
const USUAL_BEST_OF = 3;

/** @param {string} text */
const numberOrNull = (text) => (text ? Number(text) : null);

/**
 * The match's own fields. Those of its rounds are a race's.
 * @type {Record<string, {control(match: MatchView): Child, read?(text: string): unknown}>}
 */
const FIELDS = {
  title: {
    control: ({ title }) =>
      field(t("matchSettings.title"), {
        name: "title",
        limit: "title",
        value: title,
        dir: "auto",
        placeholder: t("matchSettings.titleExample"),
      }),
  },
  scoring: {
    control(match) {
      /** @type {Parameters<typeof choice>[2]} */
      const options = {
        ...worded(OPTIONS.scoring, SCORING),
        [BEST_OF]: [t("matchSettings.scoringBestOf"), t("matchSettings.scoringBestOfHint")],
      };
      const chosen = isBestOf(match) ? BEST_OF : match.scoring;
      return !match.round && choice(t("matchSettings.scoring"), "scoring", options, chosen);
    },
    read: (text) => (text === BEST_OF ? "wins" : text),
  },
  rounds: {
    control: ({ round, rounds }) =>
      field(t("matchSettings.rounds"), {
        name: "rounds",
        type: "number",
        inputmode: "numeric",
        min: round + OPTIONS.rounds.min,
        max: OPTIONS.rounds.max,
        value: rounds,
        placeholder: t("matchSettings.noLimit"),
      }),
    read: numberOrNull,
  },
  teams: {
    control({ round, scoring, teams }) {
      /** @type {[string, string][]} */
      const options = [["", t("team.none")]];
      for (let count = OPTIONS.teams.min; count <= OPTIONS.teams.max; count++)
        options.push([String(count), t("team.count", { count })]);
      const { node } = menu(t("team.heading"), options, String(teams.length || ""), {
        name: "teams",
      });
      node.hidden = scoring !== "points";
      return !round && node;
    },
    read: numberOrNull,
  },
  advance: {
    control({ advance, settings }) {
      const pauses = [...new Set([...PAUSES, advance ?? 0])].sort((a, b) => a - b);
      /** @type {[string, string][]} */
      const options = pauses.map((n) => [
        String(n),
        n ? t("matchSettings.beginsAfter", { count: n }) : t("matchSettings.beginsAtOnce"),
      ]);
      options.unshift([
        "",
        settings.host_plays
          ? t("matchSettings.beginsWhenReady")
          : t("matchSettings.beginsWhenISay"),
      ]);
      return menu(t("matchSettings.nextRoundBegins"), options, String(advance ?? ""), {
        name: "advance",
      }).node;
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
  // A player's own list is not among them.
  const { dictionary: own, length } = match.settings;
  if (!dictionaries.some(({ name }) => name === own)) {
    dictionaries.push({ name: own, lengths: [length], default_length: length, language: null });
  }
  const last = Object.fromEntries(Object.entries(match.settings).map(([k, v]) => [k, String(v)]));
  /** @param {boolean} more */
  const raceFields = (more) =>
    Object.entries(SETTINGS).map(
      ([name, { control, folded = false }]) =>
        folded === more && control?.(name, { kind: "match", last, dictionaries }),
    );
  const fields = [
    h(
      "div",
      "fields",
      Object.values(FIELDS).map(({ control }) => control(match)),
      raceFields(false),
    ),
    h(
      "details",
      "",
      h("summary", "", t("matchSettings.moreOptions")),
      h("div", "fields", raceFields(true)),
    ),
  ];
  const node = form(fields, t("matchSettings.save"), async (values) => {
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
    const changes = { ...changed(FIELDS), settings: changed(SETTINGS) };
    /** @type {MatchView} */
    const { settings } = await call("PATCH", `matches/${match.id}`, changes);
    // The player's next match begins with these. The rest depend on the company or on the words.
    const { clock, countdown, max_guesses, difficulty, win, rivals } = settings;
    onDevice.write("setup:match", { clock, countdown, max_guesses, difficulty, win, rivals });
    dialog.close();
  });
  node.classList.add("long");
  const before = new FormData(node);
  node.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "scoring")
      suitScoring(node, target.value, match);
  });
  const dialog = openDialog(t("matchSettings.heading"), node);
}

/** @type {(node: HTMLFormElement, scoring: string, match: MatchView) => void} */
function suitScoring({ rounds, teams }, scoring, { word_count }) {
  teams.parentElement.hidden = scoring !== "points";
  if (scoring !== "points") teams.value = "";
  rounds.required = scoring === BEST_OF;
  if (scoring === BEST_OF) rounds.value ||= USUAL_BEST_OF;
  // The host's words end the match anyway.
  if (scoring === "wins" && word_count === null) rounds.value = "";
}
