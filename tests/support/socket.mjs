import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { checkedMessage } from "./description.mjs";
import { PATIENCE_MS } from "./server.mjs";

/** A WebSocket that keeps what it receives: JSON in `messages`, binary in `frames`. */
export class Socket {
  messages = [];
  frames = [];
  #commands = 0;

  /** Opens as `caller`, who may be nobody. The socket closes with its server. */
  static async open(caller, options) {
    const socket = new Socket();
    socket.ws = new WebSocket(`${caller.server.url.replace("http", "ws")}/api/v1/ws`, options);
    socket.closed = new Promise((resolve) => socket.ws.on("close", resolve));
    socket.ws.on("message", (data, isBinary) =>
      isBinary ? socket.frames.push(data) : socket.messages.push(checkedMessage(JSON.parse(data))),
    );
    socket.ws.setMaxListeners(0);
    await once(socket.ws, "open");
    socket.ws.on("error", () => {});
    if (caller.token) {
      socket.send({ op: "auth", token: caller.token });
      await socket.take({ op: "ready" });
    }
    return socket;
  }

  send(message) {
    this.ws.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  /** Waits for the first message that has all of `fields`, and removes it. */
  async take(fields) {
    const fits = (message) => Object.entries(fields).every(([k, v]) => message[k] === v);
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!this.messages.some(fits)) {
      await once(this.ws, "message", { signal }).catch(() => {
        assert.ok(!signal.aborted, `never received ${JSON.stringify(fields)}`);
      });
    }
    return this.messages.splice(this.messages.findIndex(fits), 1)[0];
  }

  /** Resolves with the room's view. */
  async subscribe(room, more) {
    this.send({ op: "subscribe", room, ...more });
    return (await this.take({ op: "state", room })).state;
  }

  /** Resolves with the reply. */
  command(room, name, args, id = `${Math.random()}-${this.#commands++}`) {
    this.send({ op: "command", id, room, name, args });
    return this.take({ op: "reply", id });
  }

  close() {
    this.ws.close();
    return this.closed;
  }
}
