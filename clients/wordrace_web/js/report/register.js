/** Pupils in the order of their names, a page at a time, so that thousands cost what a class does. */

import { h, redraw, setText } from "../browser/dom.js";
import { language, t } from "../text/catalogue.js";
import { iconButton } from "../widgets/controls.js";
import { field, VERBATIM } from "../widgets/forms.js";

const ON_A_PAGE = 50;
const order = new Intl.Collator(language, { numeric: true });

/** @param {string} name */
const plain = (name) => name.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").trim();

/**
 * The page and the search outlast each update.
 * @template {{name: string}} Row
 * @param {(some: Row[]) => Child} draw
 * @returns {Live<Row[]>}
 */
export function register(draw) {
  /** @type {Row[]} */
  let all = [];
  let [first, sought] = [0, ""];
  const search = field(t("report.findPupil"), {
    ...VERBATIM,
    type: "search",
    dir: "auto",
    oninput({ target }) {
      [first, sought] = [0, plain(/** @type {HTMLInputElement} */ (target).value)];
      turn(0);
    },
  });
  const [rows, place] = [h("div"), h("small", { role: "status" })];
  const earlier = iconButton("back", t("report.previousPupils"), () => turn(-1));
  const later = iconButton("next", t("report.nextPupils"), () => turn(1));
  const tools = h("div", "stack tight", search, h("div", "spread", earlier, place, later));

  /** @param {number} pages */
  function turn(pages) {
    const found = sought ? all.filter(({ name }) => plain(name).includes(sought)) : all;
    first += pages * ON_A_PAGE;
    if (first >= found.length) first = 0;
    const some = found.slice(first, first + ON_A_PAGE);
    const shown = { from: first + 1, to: first + some.length, total: found.length };
    tools.hidden = all.length <= ON_A_PAGE;
    earlier.disabled = first === 0;
    later.disabled = shown.to === found.length;
    setText(place, some.length ? t("report.pupilsShown", shown) : t("report.noSuchPupil"));
    redraw(rows, some, () => some.length > 0 && draw(some));
  }

  return {
    node: h("div", "stack tight", tools, rows),
    update(pupils) {
      all = pupils.toSorted((a, b) => order.compare(a.name, b.name));
      turn(0);
    },
  };
}
