/** One list: its editor, and the ways to play it. */

import { h } from "../browser/dom.js";
import { go, goWhenAnswered, replaceWith, urlOf } from "../browser/navigation.js";
import { toast } from "../browser/notifications.js";
import { chosenDictionary } from "../player/word-language.js";
import { asRefusal } from "../server/refusal.js";
import { call, get, make } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { isolated } from "../text/wording.js";
import { button, link } from "../widgets/controls.js";
import { confirmed } from "../widgets/dialog.js";
import { form } from "../widgets/forms.js";
import { page } from "../widgets/layout.js";
import { notice } from "../widgets/notice.js";
import { readDraft } from "./draft.js";
import { listEditor } from "./editor.js";
import { classFrom } from "./my-lists.js";
import { wayBackIn } from "./way-back.js";

const NEW = "new";

/** @param {unknown} error */
function unlessGone(error) {
  if (asRefusal(error).reason !== "no_such_list") throw error;
  return null;
}

/** @param {Visit} visit */
export async function listScreen({ id, signal }) {
  /** @type {SavedList | null} */
  let list = id === NEW ? null : await get(`lists/${id}`).catch(unlessGone);
  const gone = !list && id !== NEW;
  const draft = readDraft(id);
  if (gone && (!draft || draft.savedAt))
    return notice(t("trouble.notAvailable"), t("lists.notYours"), link(t("lists.mine"), "lists"));
  const editor = await listEditor(
    list?.id ?? id,
    list ?? { words: [] },
    list ? { language: list.language } : { dictionary: chosenDictionary() },
  );
  const deleted = h("p", { class: "callout", hidden: !gone }, t("lists.deletedMeanwhile"));
  const safety = h("div", "stack", list && wayBackIn());
  const remover = button(t("lists.delete"), remove, "button small danger");
  remover.hidden = !list;

  async function save() {
    const body = { ...(await editor.finished()), title: editor.title() };
    const before = list;
    /** @type {SavedList | null} */
    const changed = before && (await call("PATCH", `lists/${before.id}`, body).catch(unlessGone));
    list = changed ?? /** @type {SavedList} */ (await make("lists", body));
    editor.done(list);
    toast(before && !changed ? t("lists.savedAnew") : t("lists.saved"));
    if (!signal.aborted) history.replaceState(null, "", urlOf(`lists/${list.id}`));
    if (!safety.firstChild) safety.append(wayBackIn());
    [remover.hidden, deleted.hidden] = [false, true];
    return list;
  }

  const saved = async () => (list && !editor.isChanged() ? list : save());

  async function remove() {
    if (!list) return;
    const question = t("lists.deleteQuestion", { title: isolated(list.title) });
    if (!(await confirmed(question, t("lists.deleteConsequence"), t("lists.delete")))) return;
    await call("DELETE", `lists/${list.id}`).catch(unlessGone);
    editor.done();
    replaceWith("lists");
  }

  // Saving may give the page another address, so it comes before the wait for an answer.
  const startClass = async () => goWhenAnswered(classFrom(await saved()));
  async function setHomework() {
    const { id } = await saved();
    if (!signal.aborted) go(`lists/${id}/homework`);
  }

  const fields = [deleted, editor.unsaved, editor.titleField, editor.node];
  const screen = page(
    { title: t("lists.one"), tools: link(t("lists.mine"), "lists", "button small quiet") },
    h(
      "section",
      "card stack",
      form(fields, t("lists.save"), save),
      h(
        "div",
        "actions",
        button(t("lists.startClass"), startClass),
        button(t("homework.set"), setHomework),
      ),
    ),
    safety,
    h("div", "centred", remover),
  );
  screen.classList.add("for-lists");
  return screen;
}
