/** Homework as its teacher sees it. The link may go on a wall, so no word shows unasked. */

import { clueOf } from "../boards/clue.js";
import { h, redraw, styled } from "../browser/dom.js";
import { wayBackIn } from "../lists/way-back.js";
import { register } from "../report/register.js";
import { call, get } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { dotted, homeworkTitle, isolated, momentOf } from "../text/wording.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { keeper } from "../widgets/current.js";
import { openDialog } from "../widgets/dialog.js";
import { field, form } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";
import { invitation } from "../widgets/invitation.js";
import { nameTag, page } from "../widgets/layout.js";
import { asTyped, closesAt, closingFields } from "./closing.js";
import { termsOf } from "./terms.js";

/** @type {Record<string, string>} */
const UNLISTED = {
  missing: "homework.unlistedWord",
  length: "homework.unlistedLength",
  language: "homework.unlistedLanguage",
};

/** @type {(homework: Challenge, info: ServerInfo, signal: AbortSignal) => HTMLElement} */
export function teacherPage(homework, info, signal) {
  const { id, word_count: count, made_at, words } = homework;
  const route = `challenges/${id}`;
  const [title, terms, tally] = [h("bdi"), h("div"), h("p")];
  const pupils = register((/** @type {Pupil[]} */ some) => h("ul", "list card", some.map(row)));
  const current = keeper(signal);
  const refresh = current.keep(() => get(route), draw);

  /** @param {Challenge} now */
  function draw(now) {
    homework = now;
    const all = now.pupils ?? [];
    const finished = all.filter(({ done }) => done === count).length;
    title.textContent = homeworkTitle(now);
    redraw(terms, [now.closes_at, now.closed], () => termsOf(now));
    tally.textContent = all.length
      ? t("homework.tally", { begun: all.length, finished })
      : t("homework.nobodyYet");
    pupils.update(all);
  }

  /** @param {Pupil} pupil */
  function row(pupil) {
    const { name, done, solved } = pupil;
    const facts = dotted(
      t("homework.wordsDone", { done, count }),
      t("homework.solved", { count: solved }),
    );
    const bar = styled(h("div", "share"), { share: done / count });
    return h(
      "li",
      "spread",
      h("div", "caption", nameTag(pupil), h("small", "", facts), bar),
      iconButton("sliders", t("homework.rename", { name: isolated(name) }), () => rename(pupil)),
    );
  }

  /** @type {(heading: string, fields: Child, send: (values: Record<string, string>) => Promise<Challenge>) => void} */
  function edit(heading, fields, send) {
    const dialog = openDialog(
      heading,
      form(fields, t("matchSettings.save"), async (values) => {
        draw(await send(values));
        dialog.close();
      }),
    );
  }

  /** @param {Pupil} pupil */
  function rename({ id: player, name: value }) {
    const input = { name: "name", value, required: true, dir: "auto", autocomplete: "off" };
    const name = field(t("homework.pupilsName"), { ...input, limit: "name" }, t("member.nameHint"));
    edit(value, name, ({ name }) => call("POST", `${route}/rename`, { player, name }));
  }

  function change() {
    const before = asTyped(homework.closes_at);
    const input = { name: "title", dir: "auto", value: homework.title };
    const fields = [
      field(t("matchSettings.title"), { ...input, limit: "title" }),
      closingFields(before),
    ];
    edit(t("homework.change"), fields, (values) => {
      // A date that has passed, or that has seconds, would not come back from the fields as it is.
      const moved = closesAt(values) !== closesAt(before);
      return call("PATCH", route, {
        title: values.title,
        ...(moved && { closes_at: closesAt(values) }),
      });
    });
  }

  draw(homework);
  const entries = words?.map((entry) =>
    h(
      "li",
      "spread",
      h("div", "caption", h("strong", "", h("bdi", "", entry.word)), clueOf(entry)),
    ),
  );
  return page(
    { title: [title, " ", h("small", "", made_at ? momentOf(made_at) : "")] },
    invitation(info, `c/${id}`, id, t("homework.invite")),
    terms,
    unlistedNote(homework),
    wayBackIn(),
    h(
      "div",
      "actions",
      link([icon("chart"), t("report.title")], `c/${id}/report`, "button primary"),
      button([icon("calendar"), t("homework.change")], change),
    ),
    h(
      "div",
      "spread",
      h("div", "", h("h2", "", t("report.pupils")), tally),
      iconButton("again", t("challenge.refresh"), refresh),
    ),
    current.notice,
    pupils.node,
    h("details", "", h("summary", "", t("homework.showWords")), h("ol", "list card", entries)),
  );
}

/** @param {Challenge} homework */
function unlistedNote({ unlisted, unlisted_because }) {
  const key = UNLISTED[unlisted_because ?? ""];
  if (!unlisted || !key) return null;
  const why = h("p", "", t(key, { word: isolated(unlisted) }));
  return h("details", "callout", h("summary", "", t("homework.anyLetters")), why);
}
