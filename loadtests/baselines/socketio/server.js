// Wordrace's duel on Socket.IO, written to be fast: a guess is one script call and one publish.
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createShardedAdapter } from "@socket.io/redis-adapter";
import { Redis } from "ioredis";
import { Server } from "socket.io";
import { Games, Refusal } from "./games.js";
import { viewOf } from "./views.js";

const { WORDRACE_HOST, WORDRACE_PORT, WORDRACE_REDIS_URL } = process.env;

// Writes the commands of one loop turn together. ioredis's own auto-pipelining saves as much CPU,
// but holds each batch until the last one has been answered, which adds to the latency.
class BatchingRedis extends Redis {
  sendCommand(command, ...rest) {
    const { stream } = this;
    if (stream && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(command, ...rest);
  }
}

const redis = new BatchingRedis(WORDRACE_REDIS_URL);
const subscriber = new Redis(WORDRACE_REDIS_URL);
const games = new Games(redis);

const http = createServer(async (request, response) => {
  if (request.url === "/readyz") return response.end(await redis.ping());
  if (request.url !== "/v1/players") return response.writeHead(404).end();
  const { name } = await json(request).catch(() => ({}));
  if (typeof name !== "string") return response.writeHead(400).end();
  const token = randomBytes(24).toString("base64url");
  await redis.set(`token:${token}`, JSON.stringify({ id: randomBytes(6).toString("hex"), name }));
  response.writeHead(201).end(JSON.stringify({ token }));
});

const io = new Server(http, {
  transports: ["websocket"],
  perMessageDeflate: false,
  httpCompression: false,
  serveClient: false,
  // A channel for each room, so that a node hears only what its own sockets need.
  adapter: createShardedAdapter(redis, subscriber, { subscriptionMode: "dynamic" }),
});

io.use(async (socket, next) => {
  const player = await redis.get(`token:${socket.handshake.auth.token}`);
  if (!player) return next(new Error("unauthorized"));
  socket.data = JSON.parse(player);
  next();
});

// The adapter takes any room of 20 characters for a socket's own, and would send it to every node.
const roomOf = (game, player) => `seat:${game}:${player}`;

io.on("connection", (socket) => {
  const player = socket.data;

  const handle = (command, act, enters = false) =>
    socket.on(command, async (message, reply) => {
      try {
        const game = await act(message);
        if (enters) socket.join(roomOf(game.id, player.id));
        const now = Date.now();
        for (const { id } of game.seats) {
          if (id !== player.id) io.to(roomOf(game.id, id)).emit("game", viewOf(game, id, now));
        }
        reply(viewOf(game, player.id, now));
      } catch (error) {
        if (!(error instanceof Refusal)) console.error(error);
        reply({ error: error.message });
      }
    });

  handle("create", ({ settings }) => games.create(player, settings), true);
  handle("join", ({ game }) => games.join(game, player), true);
  handle("ready", ({ game }) => games.ready(game, player));
  handle("guess", ({ game, word, row }) => games.guess(game, player, word, row));
  socket.on("unwatch", ({ game }, reply) => {
    socket.leave(roomOf(game, player.id));
    games.forget(game);
    reply({});
  });
});

http.listen({ host: WORDRACE_HOST, port: Number(WORDRACE_PORT), backlog: 4096 });
