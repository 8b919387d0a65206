/** The page's one WebSocket. It notices a dead link, reconnects, and repeats what was unanswered. */
import { place } from "../app/router";
import { Store } from "../ui/store";
import { ApiError, apiUrl, randomId } from "./api";
import type { ClientMessage, Schemas, ServerMessage } from "./types";

const POLICY_VIOLATION = 1008;
const PING_EVERY_MS = 3000;
const PATIENCE_MS = 5000;
const LONGEST_RETRY_MS = 4000;
const SETTLE_AFTER_MS = 1000;

type Reply = Schemas["ServerMessageReply"];

export interface LinkListener {
  /** Called at once if the link is open, and after each reconnection. */
  opened?(): void;
  message?(message: ServerMessage): void;
  frame?(bytes: ArrayBuffer): void;
}

export const linkState = new Store<"connecting" | "online" | "offline">("connecting");

/** Counts the times that the server closed the link because the player's standing changed. */
export const revocations = new Store(0);

const listeners = new Set<LinkListener>();
const unanswered = new Map<string, { message: ClientMessage; settle(reply: Reply): void }>();
let socket: WebSocket | undefined;
let failures = 0;
let retryTimer = 0;
let patienceTimer = 0;
let pingSentMs = 0;
let clock = { offsetMs: 0, roundTripMs: Infinity };

/** The server's time, as well as the quickest recent ping tells it. */
export function serverNow(): number {
  return Date.now() + clock.offsetMs;
}

/** Dropped while the link is down: send again from `opened`. */
export function send(message: ClientMessage): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Returns the function that stops listening. */
export function listen(listener: LinkListener): () => void {
  listeners.add(listener);
  if (socket?.readyState === WebSocket.OPEN) listener.opened?.();
  return () => listeners.delete(listener);
}

/** Runs exactly once, however often the link drops meanwhile. Resolves with the reply's result. */
export function sendCommand<Result>(room: string, name: string, args: object): Promise<Result> {
  const message = { op: "command", id: randomId(), room, name, args: { ...args } } as const;
  send(message);
  return new Promise((resolve, reject) => {
    const settle = (reply: Reply): void =>
      reply.error
        ? reject(new ApiError(reply.error, place.value.path[0]))
        : resolve(reply.result as Result);
    unanswered.set(message.id, { message, settle });
  });
}

function expectLife(): void {
  patienceTimer ||= window.setTimeout(giveUp, PATIENCE_MS);
}

function stopExpecting(): void {
  clearTimeout(patienceTimer);
  patienceTimer = 0;
}

function ping(): void {
  if (socket?.readyState !== WebSocket.OPEN) return;
  if (!pingSentMs) {
    pingSentMs = Date.now();
    send({ op: "ping" });
  }
  expectLife();
}

function notePong(nowMs: number): void {
  const roundTripMs = Date.now() - pingSentMs;
  pingSentMs = 0;
  clock.roundTripMs += 20; // so that an old sample gives way
  if (roundTripMs <= clock.roundTripMs) {
    clock = { offsetMs: nowMs + roundTripMs / 2 - Date.now(), roundTripMs };
  }
}

function resend(id: string): void {
  const command = unanswered.get(id);
  if (command) send(command.message);
}

function noteReply(reply: Reply): void {
  // A server that is stopping will close the link, and the next one gets the command.
  if (reply.error?.code === "stopping") return;
  if (reply.error && ["outcome_unknown", "room_moved", "cut_off"].includes(reply.error.code)) {
    setTimeout(() => resend(reply.id), SETTLE_AFTER_MS);
    return;
  }
  unanswered.get(reply.id)?.settle(reply);
  unanswered.delete(reply.id);
}

function receive({ data }: MessageEvent<string | ArrayBuffer>): void {
  stopExpecting();
  failures = 0;
  linkState.set("online");
  if (typeof data !== "string") {
    for (const listener of listeners) listener.frame?.(data);
    return;
  }
  const message = JSON.parse(data) as ServerMessage;
  if (message.op === "pong") notePong(message.now_ms);
  else if (message.op === "reply") noteReply(message);
  else for (const listener of [...listeners]) listener.message?.(message);
}

function abandonSocket(): void {
  stopExpecting();
  clearTimeout(retryTimer);
  pingSentMs = 0;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

function giveUp(): void {
  abandonSocket();
  linkState.set("offline");
  const delayMs = Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS);
  retryTimer = window.setTimeout(connect, delayMs * (0.5 + Math.random()));
}

/** Closes the link for a player whom the server would refuse. */
export function disconnect(): void {
  abandonSocket();
  linkState.set("connecting");
}

/** Opens the link, or opens it anew after the player has changed. */
export function connect(): void {
  abandonSocket();
  socket = new WebSocket(apiUrl("ws").replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onmessage = receive;
  socket.onclose = ({ code }) => {
    giveUp();
    if (code === POLICY_VIOLATION) revocations.set(revocations.value + 1);
  };
  socket.onopen = () => {
    ping();
    for (const listener of listeners) listener.opened?.();
    for (const { message } of unanswered.values()) send(message);
  };
  expectLife();
}

function wake(): void {
  if (document.hidden) return;
  if (linkState.value === "offline" && !socket) connect();
  else ping();
}

setInterval(ping, PING_EVERY_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", wake);
