/** What we use that Safari 15.0 lacks, as far as we use it. css/older.css has the same for styles. */

import { isSupported } from "./supported.js";

// This leaves the page as it is, saying so.
if (!isSupported()) throw new Error("This browser is too old");

/** @type {<Owner extends object>(owner: Owner, members: {[Name in keyof Owner & string]?: Owner[Name]} & ThisType<Owner>) => void} */
function supply(owner, members) {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(members)))
    if (!(name in owner)) Object.defineProperty(owner, name, { ...member, enumerable: false });
}

supply(Object, { hasOwn: (object, key) => Boolean(Object.getOwnPropertyDescriptor(object, key)) });

supply(Array.prototype, {
  at(index) {
    return this[index < 0 ? this.length + index : index];
  },
  findLastIndex(test) {
    return this.map((item) => Boolean(test(item))).lastIndexOf(true);
  },
  toReversed() {
    return [...this].reverse();
  },
  toSorted(compare) {
    return [...this].sort(compare);
  },
  with(index, item) {
    return this.map((old, at) => (at === index ? item : old));
  },
});

supply(HTMLElement.prototype, {
  set inert(/** @type {boolean} */ on) {
    this.toggleAttribute("inert", on);
  },
});

supply(HTMLFormElement.prototype, {
  requestSubmit() {
    if (this.reportValidity())
      this.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  },
});

// On an iPad, 100vh reaches below the window while the toolbar shows, and would hide the keys.
if (!CSS.supports("height", "1dvh")) {
  const measure = () =>
    document.documentElement.style.setProperty(
      "--vh",
      `${(innerHeight * (visualViewport?.scale ?? 1)) / 100}px`,
    );
  addEventListener("resize", measure);
  measure();
}
