// Bytes on a plain connection to the test's own server, for what no HTTP client would send.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { eventually } from "./server.mjs";

export const UPGRADE =
  "GET /api/v1/ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/** A client's frame, masked with zeros. `first` is the byte with the final bit and the opcode. */
export function frame(payload, first = 0x81) {
  const bytes = Buffer.from(payload);
  const length =
    bytes.length < 126 ? [0x80 | bytes.length] : [0xfe, bytes.length >> 8, bytes.length];
  return Buffer.concat([Buffer.from([first, ...length, 0, 0, 0, 0]), bytes]);
}

/** Connects and sends `bytes`. The socket gains `received`, `ended` and `expect(pattern)`. */
export async function rawConnection(server, bytes = "") {
  const socket = connect(server.port, "127.0.0.1");
  socket.received = "";
  socket.ended = new Promise((resolve) => socket.on("close", resolve));
  socket.expect = async (pattern) => {
    await eventually(() => pattern.test(socket.received) || socket.destroyed);
    assert.match(socket.received, pattern);
  };
  socket.on("data", (data) => (socket.received += data.toString("latin1")));
  await once(socket, "connect");
  socket.on("error", () => {});
  socket.write(bytes);
  return socket;
}
