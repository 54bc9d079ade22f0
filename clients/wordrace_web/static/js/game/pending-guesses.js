/** Guesses on their way. Each names its row and is stored first, so none is lost or doubled. */

import { toast } from "../browser/notifications.js";
import { onDevice } from "../browser/storage.js";
import { spellingOf } from "../server/alphabets.js";
import { asRefusal } from "../server/refusal.js";
import { sendUntilAnswered } from "../server/socket.js";
import { mySeat } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { shown, upper } from "../text/spelling.js";

/** @typedef {{word: string, row: number}} Pending */

/** @param {View} view */
const keyOf = (view) => `pending:${view.id}:${view.you}`;

/** @type {(guess: Pending, spelling: Spelling) => void} */
const tooLate = ({ word }, spelling) =>
  toast(t("play.tooLate", { word: upper(shown(word, spelling), spelling) }));

/**
 * Sends whatever an earlier page left unanswered, too.
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {(words: string[], why: string) => void} onRefused gets the guess and those behind it
 */
export function pendingGuesses(view, signal, onRefused) {
  let queue = /** @type {Pending[]} */ (onDevice.read(keyOf(view)) ?? []);

  /** @param {Pending[]} guesses */
  function keep(guesses) {
    queue = guesses;
    onDevice.write(keyOf(view), guesses.length ? guesses : null);
  }

  async function deliver() {
    for (let guess = queue[0]; guess; guess = queue[0]) {
      try {
        await sendUntilAnswered({ type: "guess", game: view.id, ...guess }, signal);
        keep(queue.slice(1));
      } catch (error) {
        const words = queue.map(({ word }) => word);
        const { reason, message } = asRefusal(error);
        keep([]);
        if (reason === "round_ended") tooLate(guess, spellingOf(view));
        else onRefused(words, message);
      }
    }
  }

  deliver();
  return {
    /** @param {number} played the rows that the server has shown */
    after: (played) => queue.filter((guess) => guess.row > played),

    /** @param {Pending} guess */
    add(guess) {
      keep([...queue, guess]);
      if (queue.length === 1) deliver();
    },
  };
}

/** @param {View} view a game that takes no more guesses */
export function discardPending(view) {
  const me = mySeat(view);
  const queue = /** @type {Pending[]} */ (onDevice.read(keyOf(view)) ?? []);
  const unplayed = me?.status === "failed" && queue.find(({ row }) => row > me.rows.length);
  if (unplayed) tooLate(unplayed, spellingOf(view));
  onDevice.write(keyOf(view), null);
}
