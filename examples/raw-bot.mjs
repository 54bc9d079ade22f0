// A bot that speaks the raw protocol (docs/reference/protocol.md) and imports nothing of Wordrace.
//
//   node raw-bot.mjs http://localhost:8000/g/K7QM2XWP   a race
//   node raw-bot.mjs http://localhost:8000/m/R4TD9WQM   a match
//   node raw-bot.mjs http://localhost:8000              stay online, for any host to add
//
// Node 22 has WebSocket built in. Node 20 needs `node --experimental-websocket`.

const LINK = /^(https?:.+?)(?:\/([gm])\/([\w-]+))?\/?$/;
const [, server, kind, id] = process.argv[2]?.match(LINK) ?? [];
if (!server) fail("Usage: node raw-bot.mjs LINK, or the address of a server");
const resident = !kind;

// Habit 1: keep the token. It is sent only once, and it makes a new socket the same player.
// Save it to a file as well, and the bot keeps its seat and its rating between runs.
let token;
const dictionaries = {}; // By hash: the rounds of a match can differ in length.
let failures = 0;

connect();

function connect() {
  const socket = new WebSocket(`${server.replace(/^http/, "ws")}/v1/ws`);
  const send = (command) => socket.send(JSON.stringify(command));
  const asked = new Map(); // Per socket: after a reconnect, a guess may have to be sent again.
  let pause = 0;
  let lost = false;

  socket.onopen = () => {
    const newcomer = { name: "Raw", bot: true, access_code: process.env.WORDRACE_ACCESS_CODE };
    send({ type: "hello", ...(token ? { token } : newcomer) });
  };

  socket.onmessage = async ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "welcome") {
      token = message.token ?? token;
      // All are safe to repeat, and a new socket needs them again.
      if (resident) send({ type: "serve" }); // Its games then come by themselves.
      else send(kind === "m" ? { type: "join", match: id } : { type: "join", game: id });
      if (kind === "g") send({ type: "ready", game: id });
    } else if (message.type === "ok") {
      failures = 0;
    } else if (message.type === "match" && !resident) {
      failures = 0;
      follow(message.match); // Its rounds come by themselves, as `game` messages.
    } else if (message.type === "game") {
      failures = 0;
      await play(message.game).catch(() => socket.close());
    } else if (message.type === "error") {
      if (["rate_limited", "unavailable"].includes(message.code)) {
        pause = message.retry_after ?? 0;
        socket.close(); // Starting over finds out what did happen.
      } else if (resident && token && message.code !== "unauthorized") {
        console.error(message.detail); // Trouble in one game must not end the stay.
      } else if (message.code !== "board_closed") {
        fail(message.detail);
      }
    } // Any other type is ignored: a newer server may send more.
  };

  // Some versions of Node report a refused connection with an error and no close.
  socket.onerror = socket.onclose = ({ code }) => {
    if (lost) return;
    lost = true;
    if (code >= 4000 && code <= 4999) fail(`The server closed the connection (${code})`);
    if (++failures > (token ? 30 : 3) && !resident) fail(`Cannot reach ${server}`);
    const backOff = Math.random() * Math.min(5, 0.25 * 2 ** failures);
    setTimeout(connect, 1000 * (pause + backOff));
  };

  function follow({ status, standings, you, kicked, actions, round }) {
    const me = standings.find((member) => member.id === you);
    if (kicked || status === "cancelled") fail("This bot has no seat in the match any more");
    if (status === "finished") {
      console.log(`The match is over: place ${me?.place} with ${me?.points} points`);
      process.exit(0);
    }
    if (actions.includes("ready")) send({ type: "ready", match: id, round: round + 1 });
  }

  async function play(game) {
    const me = game.players.find((player) => player.id === game.you);
    if (me?.status !== "playing" || game.status !== "playing") asked.delete(game.id);
    if ((resident || game.match) && (!me || game.status !== "playing")) return;
    if (!me || game.status === "cancelled") fail("This bot has no seat in the race any more");
    if (game.status === "finished") {
      console.log(`The word was ${game.answer}: ${me.status} after ${me.rows.length} guesses`);
      process.exit(0);
    }
    // Habit 2: ignore a push that leaves your own board unchanged. Every rival's move brings one,
    // and answering each would send a guess for each.
    const row = me.rows.length + 1;
    if (game.status !== "playing" || me.status !== "playing") return;
    if (asked.get(game.id) === row) return;
    asked.set(game.id, row);

    dictionaries[game.dictionary_hash] ??= await dictionary(game);
    const words = dictionaries[game.dictionary_hash];
    const fits = (answer) => me.rows.every(({ word, marks }) => score(word, answer) === marks);
    const word = words.answers.find(fits) ?? words.guesses.find(fits);
    // Habit 3: send the row. If the reply is lost, the same guess again cannot fill a second one.
    send(word ? { type: "guess", game: game.id, word, row } : { type: "resign", game: game.id });
  }
}

async function dictionary({ settings, dictionary_hash: hash }) {
  const query = new URLSearchParams({ length: settings.length, hash });
  const response = await fetch(`${server}/v1/dictionaries/${settings.dictionary}?${query}`);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}

// Exact matches first. Then, left to right, a letter is Y while an unmatched copy of it remains.
function score(guess, answer) {
  const [played, hidden] = [tiles(guess), tiles(answer)];
  const unmatched = hidden.filter((tile, place) => tile !== played[place]);
  const marks = played.map((tile, place) => {
    if (tile === hidden[place]) return "G";
    if (!unmatched.includes(tile)) return "B";
    unmatched.splice(unmatched.indexOf(tile), 1);
    return "Y";
  });
  return marks.join("");
}

// A letter with its accents is one tile.
function tiles(word) {
  return word.match(/\P{M}\p{M}*/gu);
}

function fail(reason) {
  console.error(reason);
  process.exit(1);
}
