/** A match's settings: the host's form for them, and their words for everybody. */

import { h } from "../browser/dom.js";
import { onDevice } from "../browser/storage.js";
import { SETTINGS, settingChips, worded } from "../game/settings.js";
import { OPTIONS } from "../server/options.js";
import { call, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { wordsOf } from "../text/dictionaries.js";
import { openDialog } from "../widgets/dialog.js";
import { choice, field, form, menu } from "../widgets/forms.js";

/** @type {Record<string, [string, string]> & Record<Required<NewMatch>["scoring"], [string, string]>} */
export const SCORING = {
  points: [t("matchSettings.scoringPoints"), t("matchSettings.scoringPointsHint")],
  wins: [t("matchSettings.scoringWins"), t("matchSettings.scoringWinsHint")],
  knockout: [t("matchSettings.scoringKnockout"), t("matchSettings.scoringKnockoutHint")],
};
const PAUSES = [0, 5, 10, 20, 30, 60];
// The server knows "best of" as wins over a number of rounds.
const BEST_OF = "best_of";
const USUAL_BEST_OF = 3;

/** @param {MatchView} match */
const isBestOf = ({ scoring, rounds }) => scoring === "wins" && rounds !== null;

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
function suitScoring({ rounds }, scoring, { word_count }) {
  rounds.required = scoring === BEST_OF;
  if (scoring === BEST_OF) rounds.value ||= USUAL_BEST_OF;
  // The host's words end the match anyway.
  if (scoring === "wins" && word_count === null) rounds.value = "";
}

/** @param {MatchView} match */
export function matchChips(match) {
  const { settings, scoring, rounds, advance, word_count } = match;
  const chips = settingChips(
    settings,
    match.any_letters && t("matchSettings.anyLetters"),
    match.locked && t("match.isLocked"),
  );
  // The host's words have lengths of their own.
  const length = chips.querySelector("[data-setting=length]");
  if (word_count !== null) length?.replaceChildren(t("matchSettings.hostsWords"));
  // They can have a language of their own too, which need not be the dictionary's.
  if (!wordsOf(settings, match.any_letters))
    chips.querySelector("[data-setting=dictionary]")?.remove();
  const facts = [
    isBestOf(match) ? t("matchSettings.bestOf", { rounds }) : (SCORING[scoring]?.[0] ?? scoring),
    rounds !== null && !isBestOf(match) && t("match.roundCount", { count: rounds }),
    advance !== null &&
      (advance ? t("matchSettings.pause", { seconds: advance }) : t("matchSettings.noPause")),
  ];
  chips.prepend(...facts.flatMap((fact) => (fact ? h("li", "", fact) : [])));
  return chips;
}
