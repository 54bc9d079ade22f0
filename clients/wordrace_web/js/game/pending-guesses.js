/** Guesses on their way. Each names its row and is stored first, so none is lost or doubled. */

import { toast } from "../browser/notifications.js";
import { onDevice } from "../browser/storage.js";
import { learnSpelling, spellingOf } from "../server/alphabets.js";
import { currentPlayer } from "../server/identity.js";
import { asRefusal } from "../server/refusal.js";
import { get } from "../server/rest.js";
import { sendUntilAnswered } from "../server/socket.js";
import { isOver, mySeat } from "../server/view.js";
import { t } from "../text/catalogue.js";
import { answerInCapitals, shown, upper } from "../text/spelling.js";
import { isolated, sentences } from "../text/wording.js";

/** @typedef {{word: string, row: number}} Pending */

/** @param {View} view */
const keyOf = (view) => `pending:${view.id}:${view.you}`;
// Holds the id of a round with a guess on its way. A match never pushes a round that was missed.
const roundKey = () => `pending-round:${currentPlayer()?.id}`;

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
    if (view.match) onDevice.write(roundKey(), guesses.length ? view.id : null);
  }

  async function deliver() {
    for (let guess = queue[0]; guess; guess = queue[0]) {
      try {
        await sendUntilAnswered({ type: "guess", game: view.id, ...guess }, signal);
        keep(queue.slice(1));
      } catch (error) {
        const { code, message } = asRefusal(error);
        // They stay stored for `discardPending`, which tells of them once the word is known.
        if (code === "board_closed") return;
        const words = queue.map(({ word }) => word);
        keep([]);
        onRefused(words, message);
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
  onDevice.write(keyOf(view), null);
  if (!me || me.status === "solved" || me.status === "resigned") return;
  const unplayed = queue.find(({ row }) => row > me.rows.length);
  if (!unplayed) return;
  const spelling = spellingOf(view);
  const late = t("play.tooLate", { word: upper(shown(unplayed.word, spelling), spelling) });
  const answer = { round: view.round, word: isolated(answerInCapitals(view)) };
  toast(sentences(late, view.match && view.answer && t("match.wordOfRound", answer)));
}

/** @param {MatchView} match whose earlier round, however long ago, may have missed a guess */
export async function discardEarlier({ status, game }) {
  const id = onDevice.read(roundKey());
  if (!id || (status === "playing" && game === id)) return;
  try {
    /** @type {View} */
    const round = await get(`games/${id}`);
    if (!isOver(round)) return;
    await learnSpelling(round);
    discardPending(round);
  } catch (error) {
    if (asRefusal(error).temporary) return;
  }
  if (onDevice.read(roundKey()) === id) onDevice.write(roundKey(), null);
}
