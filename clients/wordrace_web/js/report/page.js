/** Which words were hard, and for whom. A class and homework have the same report. */

import { clueOf } from "../boards/clue.js";
import { h, redraw, styled } from "../browser/dom.js";
import { goWhenAnswered, placeOf } from "../browser/navigation.js";
import { currentPlayer } from "../server/identity.js";
import { LIMITS } from "../server/options.js";
import { create, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dotted, momentOf } from "../text/wording.js";
import { button, iconButton } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { page } from "../widgets/layout.js";
import { downloads } from "./downloads.js";
import { grid, spelt } from "./grid.js";
import { register } from "./register.js";

// More than this, and the pupils would lie many screens down on a phone.
const UNFOLDED = 10;

/** @param {Visit} visit */
export async function reportScreen({ id, signal }) {
  const ofMatch = placeOf(location.href)?.kind === "m/report";
  const record = `${ofMatch ? "matches" : "challenges"}/${id}`;
  const load = () => /** @type {Promise<ClassReport>} */ (get(`${record}/report`));
  let report = await load();
  const words = h("section", "stack tight");
  const pupils = register((/** @type {ReportedPupil[]} */ some) => grid(report.words, some));
  const table = h(
    "section",
    "stack tight",
    h("h2", "", t("report.grid")),
    h("small", "", t("report.legend")),
    pupils.node,
  );
  const current = keeper(signal);
  const refresh = iconButton("again", t("challenge.refresh"), current.keep(load, draw));

  /** @param {ClassReport} now */
  function draw(now) {
    report = now;
    const played = now.words.some(({ tried }) => tried);
    const unfolded = Boolean(words.querySelector("details")?.open);
    redraw(words, now.words, () =>
      played ? hardWords(now, unfolded) : h("p", "callout", t("report.nothingYet")),
    );
    table.hidden = !played;
    pupils.update(now.pupils);
  }

  draw(report);
  const name = report.title || t(ofMatch ? "game.title.match" : "homework.title");
  const title = [
    h("bdi", "", name),
    " ",
    h("small", "", dotted(t("report.title"), momentOf(report.date))),
  ];
  return page(
    { title, tools: refresh, back: ofMatch ? `m/${id}#result` : `c/${id}`, wide: true },
    current.notice,
    h("div", "actions files", downloads(record, "button")),
    h("div", "report", words, table),
  );
}

/** @type {(report: ClassReport, open: boolean) => Child} */
function hardWords(report, open) {
  const missed = report.words.filter(({ missed }) => missed);
  const rest = report.words.slice(UNFOLDED);
  const makeList = () => goWhenAnswered(create("lists", "lists", listOf(report, missed)));
  const more = h("summary", "", t("home.moreItems", { count: rest.length }));
  return [
    h("h2", "", t("report.words")),
    missed.length
      ? currentPlayer() &&
        button(t("report.makeList", { count: missed.length }), makeList, "button primary")
      : h("p", "", t("report.noneMissed")),
    h("ol", "list card", report.words.slice(0, UNFOLDED).map(entry)),
    rest.length > 0 && h("details", { open }, more, h("ol", "list card", rest.map(entry))),
  ];
}

/** @type {(report: ClassReport, missed: ReportedWord[]) => NewList} */
function listOf({ title, language }, missed) {
  const named = [...dotted(t("report.missedWords"), title)].slice(0, LIMITS.title).join("");
  const words = missed.map((word) => ({ word: spelt(word), clue: word.clue }));
  return { title: named, words, language };
}

/** @param {ReportedWord} word */
function entry(word) {
  const { tried, missed, spellings } = word;
  const wrong = spellings.map(({ word, count }) =>
    h("li", "", h("bdi", { translate: "no" }, word), " ", h("b", "", t("report.times", { count }))),
  );
  return h(
    "li",
    "hard stack tight",
    h(
      "div",
      "spread",
      h("strong", { translate: "no" }, h("bdi", "", spelt(word))),
      h(
        "small",
        "",
        tried ? t("report.missedBy", { count: missed, tried }) : t("report.notPlayed"),
      ),
    ),
    missed > 0 && styled(h("div", "share"), { share: missed / tried }),
    clueOf(word),
    wrong.length > 0 && h("ul", { class: "chips", "aria-label": t("report.spellings") }, wrong),
  );
}
