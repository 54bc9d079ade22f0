// A game is a hash in Redis. Once it has begun only its rows change, so a node caches the rest.
import { createHash, randomBytes, randomInt } from "node:crypto";
import { readFileSync } from "node:fs";

const ROOT = new URL("../../../", import.meta.url);
const read = (name) =>
  readFileSync(new URL(`shared/wordrace/words/en/${name}-5.txt`, ROOT), "utf8")
    .trim()
    .split("\n");
const ANSWERS = read("answers");
const ALLOWED = new Set([...ANSWERS, ...read("guesses")]);

const REPLACE_HEAD = `
if redis.call('HGET', KEYS[1], 'head') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'head', ARGV[2])
return 1`;

// Takes the seat (1 or 2), the row's number and the row. Returns both boards, or a refusal.
const APPEND_ROW = `
local seat = tonumber(ARGV[1])
local boards = redis.call('HMGET', KEYS[1], '1', '2')
local board = boards[seat]
if string.find(board, 'GGGGG', 1, true) then return 'board_closed' end
local _, rows = string.gsub(board, '}', '}')
if rows + 1 ~= tonumber(ARGV[2]) then return 'wrong_row' end
boards[seat] = rows == 0 and ARGV[3] or board .. ',' .. ARGV[3]
redis.call('HSET', KEYS[1], ARGV[1], boards[seat])
return '[[' .. boards[1] .. '],[' .. boards[2] .. ']]'`;

export class Refusal extends Error {}

function score(word, answer) {
  const spare = [...answer].filter((letter, at) => letter !== word[at]);
  let marks = "";
  for (let at = 0; at < word.length; at++) {
    const elsewhere = word[at] === answer[at] ? -1 : spare.indexOf(word[at]);
    if (elsewhere >= 0) spare[elsewhere] = "";
    marks += word[at] === answer[at] ? "G" : elsewhere >= 0 ? "Y" : "B";
  }
  return marks;
}

export class Games {
  #redis;
  #begun = new Map();

  constructor(redis) {
    this.#redis = redis;
    redis.defineCommand("replaceHead", { numberOfKeys: 1, lua: REPLACE_HEAD });
    redis.defineCommand("appendRow", { numberOfKeys: 1, lua: APPEND_ROW });
  }

  async create(player, { word, max_guesses = 6, clock = 300 }) {
    const answer = word ?? ANSWERS[randomInt(ANSWERS.length)];
    if (!ALLOWED.has(answer)) throw new Refusal("not_in_word_list");
    const salt = randomBytes(16).toString("hex");
    const head = {
      id: randomBytes(4).toString("hex"),
      answer,
      salt,
      commitment: createHash("sha256").update(`${salt}:${answer}`).digest("hex"),
      chosen: word !== undefined,
      maxGuesses: max_guesses,
      clock,
      startsAt: null,
      seats: [{ ...player, ready: false }],
    };
    await this.#redis.hset(`game:${head.id}`, "head", JSON.stringify(head), 1, "", 2, "");
    return withBoards(head, [[], []]);
  }

  join(id, player) {
    return this.#changeLobby(id, (head) => {
      if (head.seats.length === 2) throw new Refusal("game_full");
      head.seats.push({ ...player, ready: false });
    });
  }

  ready(id, player) {
    return this.#changeLobby(id, (head) => {
      head.seats[seatOf(head, player)].ready = true;
      if (head.seats.filter((seat) => seat.ready).length === 2) head.startsAt = Date.now();
    });
  }

  async guess(id, player, word, row) {
    const head = this.#begun.get(id) ?? this.#remember(JSON.parse(await this.#readHead(id)));
    if (head.startsAt === null) throw new Refusal("not_started");
    const seat = seatOf(head, player);
    const ms = Date.now() - head.startsAt;
    if (row > head.maxGuesses || ms > head.clock * 1000) throw new Refusal("board_closed");
    if (!ALLOWED.has(word)) throw new Refusal("not_in_word_list");
    const entry = JSON.stringify({ word, marks: score(word, head.answer), ms });
    const boards = await this.#redis.appendRow(`game:${id}`, seat + 1, row, entry);
    if (boards[0] !== "[") throw new Refusal(boards);
    return withBoards(head, JSON.parse(boards));
  }

  forget(id) {
    this.#begun.delete(id);
  }

  #remember(head) {
    if (head.startsAt !== null) this.#begun.set(head.id, head);
    return head;
  }

  async #readHead(id) {
    const stored = await this.#redis.hget(`game:${id}`, "head");
    if (stored === null) throw new Refusal("not_found");
    return stored;
  }

  async #changeLobby(id, change) {
    for (;;) {
      const stored = await this.#readHead(id);
      const head = JSON.parse(stored);
      if (head.startsAt !== null) throw new Refusal("already_started");
      change(head);
      if (await this.#redis.replaceHead(`game:${id}`, stored, JSON.stringify(head))) {
        return withBoards(this.#remember(head), [[], []]);
      }
    }
  }
}

const withBoards = (head, boards) => ({ id: head.id, seats: head.seats, head, boards });

function seatOf(head, player) {
  const seat = head.seats.findIndex(({ id }) => id === player.id);
  if (seat < 0) throw new Refusal("not_in_game");
  return seat;
}
