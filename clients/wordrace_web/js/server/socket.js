/** The one WebSocket. It reconnects by itself, and notices when it has died without a word. */

import { urlOf } from "../browser/navigation.js";
import { onWake } from "../browser/waking.js";
import { withBotNames } from "../text/house-bots.js";
import { currentPlayer, endsToken, remember, revoke } from "./identity.js";
import { asRefusal, Refusal } from "./refusal.js";
import { distrustClock, noteServerTime, pause } from "./server-time.js";

const SIGNED_OUT = 4401;
const HEARTBEAT_MS = 20_000;
const SILENCE_MS = 8_000;
const SILENCE_ON_WAKING_MS = 2_500;

const events = new EventTarget();
/** @type {Map<number, (reply: Message | null) => void>} */
const awaited = new Map();
/** @type {WebSocket | null} */
let socket = null;
let welcomed = false;
let lastRef = 0;
let failures = 0;
let retryAfter = 0;
let retryTimer = 0;
let silenceTimer = 0;

export const isConnected = () => welcomed;

/**
 * Listen for a type of message, for a lost line, or for the device waking with its line open.
 * @template {Message["type"] | "lost" | "woke"} Type
 * @param {Type} type
 * @param {(message: Extract<Message, {type: Type}>) => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export function on(type, listener, options) {
  const unwrap = (/** @type {Event} */ event) =>
    listener(/** @type {CustomEvent} */ (event).detail);
  events.addEventListener(type, unwrap, options);
}

/** Open a new socket as the current player, in place of any other. */
export function connect() {
  drop();
  const token = currentPlayer()?.token;
  const opened = new WebSocket(urlOf("v1/ws").replace(/^http/, "ws"));
  socket = opened;
  expectMessage(SILENCE_MS);
  opened.onopen = () => opened.send(JSON.stringify({ type: "hello", token, stranger: !token }));
  opened.onmessage = (event) => receive(JSON.parse(event.data, withBotNames), token);
  opened.onclose = (event) => {
    if (event.code === SIGNED_OUT) revoke(token);
    if (socket === opened) lose();
  };
}

/** Connect, and from then on check the line at intervals and whenever the device wakes. */
export function stayConnected() {
  onWake(() => {
    if (!socket) return connect();
    if (!welcomed) return;
    probe(SILENCE_ON_WAKING_MS);
    events.dispatchEvent(new CustomEvent("woke"));
  });
  setInterval(() => probe(SILENCE_MS), HEARTBEAT_MS);
  connect();
}

/**
 * Send a command once. Refused as `unavailable` if the line is down or drops before the reply.
 * @param {Command} command
 * @returns {Promise<Message>}
 */
export function send(command) {
  return new Promise((resolve, reject) => {
    if (!socket || !welcomed) return reject(new Refusal());
    const ref = ++lastRef;
    awaited.set(ref, (reply) =>
      reply && reply.type !== "error" ? resolve(reply) : reject(new Refusal(reply ?? undefined)),
    );
    socket.send(JSON.stringify({ ...command, ref }));
    if (!silenceTimer) expectMessage(SILENCE_MS);
  });
}

/**
 * Send a command that is safe to repeat until it is answered. After `signal` aborts, it never settles.
 * @param {RepeatableCommand} command
 * @param {AbortSignal} signal
 * @param {(refusal: Refusal) => void} [onWait] told why the server has put the command off
 * @returns {Promise<Message>}
 */
export async function sendUntilAnswered(command, signal, onWait) {
  while (!signal.aborted) {
    if (!welcomed) await new Promise((resolve) => on("welcome", resolve, { once: true, signal }));
    try {
      const reply = await send(command);
      if (!signal.aborted) return reply;
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal.temporary && !signal.aborted) throw refusal;
      if (!welcomed) continue;
      if (!signal.aborted) onWait?.(refusal);
      await pause(1000 * (refusal.retryAfter || 0.5 + Math.random()));
    }
  }
  return new Promise(() => {});
}

/**
 * Send a command that a lost socket makes needless.
 * @param {Command} command
 */
export function sendAndForget(command) {
  send(command).catch(asRefusal);
}

/**
 * @param {Message} message
 * @param {string | undefined} token
 */
function receive(message, token) {
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  if (!welcomed && message.type === "error") {
    retryAfter = message.retry_after ?? 0;
    return endsToken(message) && token ? revoke(token, message.reason) : lose();
  }
  if (message.type === "welcome") {
    welcomed = true;
    failures = retryAfter = 0;
    if (token && message.player) remember({ ...message.player, token });
  }
  if (message.type === "game") noteServerTime(message.game.now);
  if (message.type === "match") noteServerTime(message.match.now);
  events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  if (message.ref) {
    awaited.get(message.ref)?.(message);
    awaited.delete(message.ref);
  }
  if (awaited.size && !silenceTimer) expectMessage(SILENCE_MS);
}

/**
 * A phone that was locked, or has changed networks, keeps a socket that looks open.
 * @param {number} ms
 */
function probe(ms) {
  if (!welcomed) return;
  sendAndForget({ type: "ping" });
  expectMessage(ms);
}

/** @param {number} ms give the socket up if nothing arrives for so long */
function expectMessage(ms) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(lose, ms);
}

function lose() {
  drop();
  const backOff = Math.min(5000, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  retryTimer = setTimeout(connect, backOff + 1000 * retryAfter);
  events.dispatchEvent(new CustomEvent("lost"));
}

function drop() {
  clearTimeout(retryTimer);
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  welcomed = false;
  distrustClock();
  for (const settle of awaited.values()) settle(null);
  awaited.clear();
}
