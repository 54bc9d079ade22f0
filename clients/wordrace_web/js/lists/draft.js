/** A list as it is being edited, which the browser keeps until the server has it. */

import { inTab, onDevice } from "../browser/storage.js";
import { currentPlayer } from "../server/identity.js";

/**
 * `text` has been typed but not yet read. With `savedAt`, the draft is that version of a saved
 * list, and is kept for its skipped rows, which the server does not take.
 * @typedef {object} Kept
 * @property {string} title
 * @property {string} language
 * @property {import("./table.js").Row[]} rows
 * @property {string} text
 * @property {number} [savedAt]
 */

/** @param {string} name */
const keyOf = (name) => `draft:${currentPlayer()?.id}:${name}`;

/**
 * A tab's own copy comes first, so that two tabs do not overwrite each other's.
 * @param {string} name
 */
export const readDraft = (name) =>
  /** @type {Kept | null} */ (inTab.read(keyOf(name)) ?? onDevice.read(keyOf(name)));

/** @type {(name: string, draft: Kept | null) => void} */
export function writeDraft(name, draft) {
  for (const store of [inTab, onDevice]) store.write(keyOf(name), draft);
}
