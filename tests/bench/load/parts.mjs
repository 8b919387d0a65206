// What the measurements share.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { binary, eventually } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

/** The binaries to measure: this build, and the baseline if there is one. */
export const programs = [binary, process.env.GRIDHALL_BASELINE].filter(Boolean);

export const benchLoad = join(dirname(binary), "tests/bench_load");

/** A child that ends when its standard input closes, and so with this process. */
export function startHelper(program, args) {
  const child = spawn(program, args.map(String), { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const closed = once(child, "close");
  return {
    pid: child.pid,
    readLine: async () => (await lines.next()).value,
    write: (text) => child.stdin.write(text),
    stop: () => (child.stdin.end(), closed),
  };
}

/** Resolves once every socket has had an answer to `greeting`. */
export async function startCrowd(port, count, greeting) {
  const crowd = startHelper(benchLoad, ["crowd", port, count, JSON.stringify(greeting)]);
  crowd.counts = async () => {
    crowd.write("\n");
    const [messages, bytes, sockets] = (await crowd.readLine()).split(" ").map(Number);
    if (sockets !== count) throw new Error(`${count - sockets} watchers were dropped`);
    return { messages, bytes };
  };
  crowd.reaches = (messages) => eventually(async () => (await crowd.counts()).messages >= messages);
  await crowd.reaches(count);
  return crowd;
}

/** User and system time of all threads, in microseconds. */
export function cpuOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 1e4;
}

export function residentKbOf(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
}

export function descriptorsOf(pid) {
  return readdirSync(`/proc/${pid}/fd`).length;
}

export function percentile(values, share) {
  return [...values].sort((a, b) => a - b)[
    Math.min(values.length - 1, Math.floor(values.length * share))
  ];
}

/** A socket whose `command` resolves at once with the reply, and which keeps no messages. */
export async function quickSocket(caller) {
  const { ws } = await Socket.open(caller);
  const waiting = new Map();
  let commands = 0;
  const prefix = Math.random().toString(36).slice(2);
  const socket = {
    ws,
    onEvent: () => {},
    send: (message) => ws.send(JSON.stringify(message)),
    command: (room, name, args) =>
      new Promise((resolve, reject) => {
        const id = `${prefix}-${commands++}`;
        waiting.set(id, (reply) =>
          reply.ok ? resolve(reply) : reject(new Error(reply.error.detail)),
        );
        socket.send({ op: "command", id, room, name, args });
      }),
  };
  ws.removeAllListeners("message").on("message", (data, isBinary) => {
    const message = isBinary ? {} : JSON.parse(data);
    if (message.op === "event") socket.onEvent(message);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  return socket;
}
