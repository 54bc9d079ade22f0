/** The dictionary that the player has chosen to play in. It is separate from the page's language. */

import { onDevice } from "../browser/storage.js";

/** Undefined until the player chooses, which leaves the choice to the server. */
export function chosenDictionary() {
  const name = onDevice.read("dictionary");
  return typeof name === "string" ? name : undefined;
}

/** @param {string | undefined} name undefined forgets the choice */
export function chooseDictionary(name) {
  onDevice.write("dictionary", name ?? null);
}

/**
 * The path of a screen for this dictionary, whichever one is chosen.
 * @param {string | null | undefined} name none for the server's default
 * @param {string} screen such as "#archive"
 */
export const pathIn = (name, screen) =>
  (name ?? undefined) === chosenDictionary()
    ? screen
    : `?dictionary=${encodeURIComponent(name ?? "")}${screen}`;
