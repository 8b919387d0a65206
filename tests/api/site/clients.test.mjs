// Real clients, each with its defaults.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import test, { after, before } from "node:test";
import WebSocket from "ws";
import { PATIENCE_MS, root, Server } from "../../support/server.mjs";

const server = new Server();
before(() => server.start());
after(() => server.stop());

const api = () => `${server.url}/api/v1`;
const source = (name) => join(root, "tests/api/site/clients", name);

/** The lines of JSON that a program prints. */
function run(program, args, input) {
  const env = { ...process.env, no_proxy: "*" };
  const text = execFileSync(program, args, { input, env, encoding: "utf8", timeout: PATIENCE_MS });
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Of three new guests, a GET of /me as nobody, and a ping. */
const gist = (answers) => answers.map(({ op, player }) => op ?? (player && player.name));

test("curl, offering HTTP/2 or reading from a pipe", () => {
  const body = `{"name":"curl"${" ".repeat(2 << 20)}}`;
  for (const flags of [
    ["--http2", "--data-binary", "@-"],
    ["--http1.0", "--data-binary", "@-"],
    ["-X", "POST", "-T", "-"],
  ]) {
    assert.deepEqual(gist(run("curl", ["-sS", ...flags, `${api()}/guests`], body)), ["curl"]);
  }
  assert.deepEqual(gist(run("curl", ["-sS", "--http2", `${api()}/me`])), [null]);
});

test("Node, writing in pieces, streaming, and offering subprotocols", async () => {
  const pieces = ['{"name":', '"Node"}'].map((text) => Buffer.from(text));
  const written = request(`${api()}/guests`, { method: "POST" });
  pieces.forEach((piece) => written.write(piece));
  const [response] = await once(written.end(), "response");
  const init = { method: "POST", body: Readable.toWeb(Readable.from(pieces)), duplex: "half" };
  const streamed = await fetch(`${api()}/guests`, init);
  assert.deepEqual(gist([await json(response), await streamed.json()]), ["Node", "Node"]);

  const socket = new WebSocket(`${api()}/ws`.replace("http", "ws"), ["chat", "gridhall"]);
  await once(socket, "open");
  assert.equal(socket.protocol, "gridhall");
  socket.close(1000);
  assert.equal((await once(socket, "close"))[0], 1000);
});

test("Python's requests, urllib and websockets", () => {
  // Debian's own, which has Debian's modules.
  const answers = run("/usr/bin/python3", [source("client.py"), api()]);
  assert.deepEqual(gist(answers), ["Python", "Python", "Python", null, "pong"]);
});

test("Java's HttpClient", () => {
  const answers = run("java", ["-XX:TieredStopAtLevel=1", source("Client.java"), api()]);
  assert.deepEqual(gist(answers), ["Java", "Java", "Java", null, "pong"]);
});
