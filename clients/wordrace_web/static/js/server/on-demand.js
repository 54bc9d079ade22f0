/** Modules that are loaded when they are needed. */

import { Refusal } from "./refusal.js";
import { isConnected } from "./socket.js";

let moduleLost = false;

/** @param {Promise<unknown>} loading whose failure matters only once `onDemand` meets it too */
export function inAdvance(loading) {
  loading.catch(() => {
    moduleLost = true;
  });
}

/**
 * A browser remembers that an import has failed, so the second try loads the whole page again.
 * @template Module
 * @param {Promise<Module>} loading
 */
export async function onDemand(loading) {
  try {
    return await loading;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    if (moduleLost && isConnected()) location.reload();
    moduleLost = true;
    throw new Refusal();
  }
}
