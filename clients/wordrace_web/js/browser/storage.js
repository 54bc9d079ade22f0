/** JSON in the browser's storage, or in memory where that is blocked or full. */

import { ROOT } from "./navigation.js";

// Servers under different sub-paths share an origin, and so its storage.
const PREFIX = `wordrace:${new URL(ROOT).pathname}:`;

/** @param {() => Storage} open throws where storage is blocked */
function jsonStore(open) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /**
     * @param {string} key
     * @returns {unknown} null if there is nothing
     */
    read(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(open().getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value null removes it
     * @returns {boolean} whether it will outlast this page
     */
    write(key, value) {
      try {
        if (value === null) open().removeItem(PREFIX + key);
        else open().setItem(PREFIX + key, JSON.stringify(value));
        unsaved.delete(key);
        return true;
      } catch {
        unsaved.set(key, value);
        return false;
      }
    },

    /** @param {string} id of a player, all of whose keys are removed */
    forget(id) {
      for (const key of storageWorks ? Object.keys(open()) : [])
        if (key.startsWith(PREFIX) && key.includes(id)) open().removeItem(key);
    },
  };
}

export const onDevice = jsonStore(() => localStorage);
export const inTab = jsonStore(() => sessionStorage);

export const storageWorks = onDevice.write("probe", 1) && onDevice.write("probe", null);

/**
 * @param {string} key
 * @param {() => void} listener called when another tab changes it
 * @param {AbortSignal} [signal]
 */
export function onChangeElsewhere(key, listener, signal) {
  addEventListener(
    "storage",
    (event) => {
      if (event.key === null || event.key === PREFIX + key) listener();
    },
    { signal },
  );
}
