/** Keeping what a screen reads over REST up to date, and saying so when that fails. */

import { h, redraw } from "../browser/dom.js";
import { onWake } from "../browser/waking.js";
import { asRefusal } from "../server/refusal.js";
import { t } from "../text/catalogue.js";
import { button } from "./controls.js";

const LONGEST_PAUSE_SECONDS = 30;

/** @typedef {ReturnType<typeof keeper>} Keeper */

/**
 * Reads each part of a screen again when the page wakes, and after a failure until it comes.
 * A part stays as it was meanwhile, and `notice` says that something is wrong.
 * @param {AbortSignal} signal
 */
export function keeper(signal) {
  const notice = h("div", { role: "status" });
  /** @type {Map<() => Promise<void>, string>} why, by what reads the part */
  const failed = new Map();

  function tell() {
    const [why] = failed.values();
    const retry = () => Promise.all([...failed.keys()].map((read) => read()));
    redraw(notice, why ?? "", () => {
      const again = button(t("trouble.tryAgainButton"), retry, "button small");
      const words = [h("p", "", t("trouble.partMissing")), h("small", "", why)];
      return why && h("div", "callout stack tight", words, again);
    });
  }

  /**
   * @template Data
   * @param {() => Promise<Data>} load
   * @param {(data: Data) => void} draw
   * @returns {() => Promise<void>} reads the part now
   */
  function keep(load, draw) {
    let [turn, failures, timer] = [0, 0, 0];
    /** @param {boolean} [waking] a phone's network wakes a moment after its page does */
    async function read(waking = false) {
      clearTimeout(timer);
      if (signal.aborted) return;
      const mine = ++turn;
      try {
        const data = await load();
        if (mine !== turn || signal.aborted) return;
        failures = 0;
        failed.delete(read);
        draw(data);
      } catch (error) {
        const { message, retryAfter } = asRefusal(error);
        if (mine !== turn) return;
        if (!waking) failed.set(read, message);
        const pause = Math.max(retryAfter, Math.min(2 ** failures++, LONGEST_PAUSE_SECONDS));
        timer = setTimeout(() => document.hidden || read(), 1000 * pause);
      }
      tell();
    }
    onWake(() => read(true), signal);
    return read;
  }

  /**
   * A part that is read at once, unless `first` is given, and is drawn again only if it changes.
   * @template Data
   * @param {string} classes
   * @param {() => Promise<Data>} load
   * @param {(data: Data) => Child} draw
   * @param {Data} [first]
   */
  function part(classes, load, draw, first) {
    const node = h("section", classes);
    const show = (/** @type {Data} */ data) => redraw(node, data, () => draw(data));
    const read = keep(load, show);
    if (first === undefined) read();
    else show(first);
    return node;
  }

  return { notice, keep, part };
}
