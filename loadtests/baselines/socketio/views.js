// A player's whole view, with the fields that Wordrace sends.
const DICTIONARY_HASH = "0".repeat(32);

export function viewOf({ head, boards }, viewer, now) {
  const solvedAt = boards.map((rows) => (rows.at(-1)?.marks === "GGGGG" ? rows.at(-1).ms : null));
  const statuses = boards.map((rows, seat) =>
    solvedAt[seat] !== null ? "solved" : rows.length < head.maxGuesses ? "playing" : "failed",
  );
  const over = !statuses.includes("playing");
  const [first, second] = solvedAt.map((ms) => ms ?? Infinity);
  const winner = first === second ? null : head.seats[first < second ? 0 : 1].id;
  return {
    id: head.id,
    version: head.seats.length + boards[0].length + boards[1].length,
    status: head.startsAt === null ? "lobby" : over ? "finished" : "playing",
    you: viewer,
    host: head.seats[0].id,
    player_count: head.seats.length,
    settings: {
      mode: "race",
      dictionary: "en",
      length: 5,
      max_guesses: head.maxGuesses,
      difficulty: "normal",
      seats: 2,
      clock: head.clock,
      countdown: 0,
      win: "first",
      rivals: "marks",
      host_plays: true,
      number: null,
      date: null,
    },
    now,
    starts_at: head.startsAt,
    ends_at: head.startsAt && head.startsAt + head.clock * 1000,
    players: head.seats.map(({ id, name, ready }, seat) => ({
      id,
      name,
      bot: false,
      ready,
      online: true,
      status: statuses[seat],
      place: id === winner ? 1 : over ? (winner ? 2 : 1) : null,
      rows:
        over || id === viewer
          ? boards[seat]
          : boards[seat].map(({ marks, ms }) => ({ word: null, marks, ms })),
      wins: id === winner ? 1 : 0,
    })),
    winner,
    answer: over ? head.answer : null,
    salt: over ? head.salt : null,
    commitment: head.commitment,
    chosen_word: head.chosen,
    dictionary_hash: DICTIONARY_HASH,
    rematch: null,
    round: 1,
    challenge: null,
    quick: false,
    rated: false,
    practice: false,
  };
}
