// One test for each way in which a client could stall or confuse libwebsockets.
import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { frame, rawConnection, UPGRADE } from "../../support/raw.mjs";
import { eventually, metricsOf, Server } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const server = new Server({ flags: ["--max-outbox-kb", 64] });
/** The wait for the first ping is long, so it begins now. Alone, a socket is visited twice a second. */
const quiet = new Server();
let listener;
before(async () => {
  await Promise.all([server.start(), quiet.start()]);
  listener = await rawConnection(quiet, UPGRADE);
  listener.on("data", (bytes) => {
    if (bytes[0] !== 0x89) return;
    listener.pings = (listener.pings ?? 0) + 1;
    listener.write(frame(bytes.subarray(2, 2 + bytes[1]), 0x8a));
  });
});
after(() => Promise.all([server.stop(), quiet.stop()]));

const post = (headers, body = "") =>
  `POST /api/v1/guests HTTP/1.1\r\nHost: x\r\n${headers}\r\n${body}`;
const HEALTH = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n";

async function answers(bytes, pattern) {
  const connection = await rawConnection(server, bytes);
  await connection.expect(pattern);
  connection.destroy();
}

test("a pipelined request either runs and is answered, or is told that the connection ends", async () => {
  const ann = await server.guest();
  const { id } = await ann.post("/matches");
  const say = (text) =>
    post(
      `Authorization: Bearer ${ann.token}\r\nContent-Length: ${JSON.stringify({ text }).length}\r\n`,
      JSON.stringify({ text }),
    ).replace("guests", `matches/${id}/chat`);
  const last = HEALTH.replace("x\r\n", "x\r\nConnection: close\r\n");
  const lines = async () => (await ann.get(`/matches/${id}`)).chat.length;
  for (const bytes of [
    say("a") + say("b") + say("c"),
    say("d"),
    HEALTH + say("e"),
    HEALTH + say("f").replace("POST", "post"),
  ]) {
    const linesBefore = await lines();
    const connection = await rawConnection(server, bytes + last);
    await connection.ended;
    assert.match(connection.received, /^HTTP\/1.1 200/, "the first is always answered");
    assert.match(connection.received.split("HTTP/1.1").at(-1), /Connection: close/, bytes);
    const answered = connection.received.match(/"chat":/g) ?? [];
    assert.equal((await lines()) - linesBefore, answered.length, bytes);
  }
});

test("a kept connection goes on after an answer too large to write at once", async () => {
  const script = /assets\/main-\w+\.js/.exec(await (await fetch(server.url)).text())[0];
  const { length } = Buffer.from(await (await fetch(`${server.url}/${script}`)).arrayBuffer());
  const connection = await rawConnection(server, HEALTH.replace("healthz", script).repeat(20));
  connection.pause();
  await answers(HEALTH, /^HTTP\/1.1 200/);
  await sleep(200);
  connection.resume();
  const whole = () => 20 * (connection.received.indexOf("\r\n\r\n") + 4 + length);
  await eventually(() => connection.received.length === whole());
  connection.received = "";
  connection.write(post("Content-Length: 2\r\n", "{}"));
  await connection.expect(/^HTTP\/1.1 201/);
  connection.destroy();
});

test("pipelined reads are each answered", () =>
  answers("GET /api/v1/worlds HTTP/1.1\r\nHost: x\r\n\r\n".repeat(3), /(200 OK[^]*){3}/));

test("a request without a body is answered", async () => {
  await answers(post(""), /^HTTP\/1.1 201[^]*Connection: close/);
  await answers(post("Content-Length: 0\r\n"), /^HTTP\/1.1 201/);
  await answers(post("Content-Length: 0\r\n").replace("POST", "PUT"), /^HTTP\/1.1 405/);
});

const chunked = (body, more = "") => post(`Transfer-Encoding: chunked\r\n${more}`, body);

test("a chunked body is read however it is cut, with extensions and trailers", async () => {
  const body = '4;a=b\r\n{"na\r\nA\r\nme":"Ann"}\r\n0\r\nChecksum: 1\r\n\r\n';
  await answers(chunked(body), /^HTTP\/1.1 201[^]*Connection: close[^]*"Ann"/);
  await answers(chunked("0\r\n\r\n"), /^HTTP\/1.1 201/);
  const connection = (await rawConnection(server, chunked(""))).setNoDelay();
  for (const byte of body) await sleep(2, connection.write(byte));
  await connection.expect(/^HTTP\/1.1 201[^]*"Ann"/);
});

test("a request whose form is wrong gets the status for its fault", async () => {
  const large = `${(1 << 20).toString(16)}\r\n${" ".repeat(1 << 20)}\r\n`;
  for (const [bytes, status] of [
    [chunked("zz\r\n{}\r\n0\r\n\r\n"), 400],
    [chunked("1\r\n{}\r\n0\r\n\r\n"), 400],
    [chunked("0\r\n\r\n", "Content-Length: 5\r\n"), 400],
    [chunked(`${large.repeat(17)}0\r\n\r\n`), 413],
    [post("Transfer-Encoding: gzip, chunked\r\n"), 501],
    [post("Content-Encoding: gzip\r\nContent-Length: 2\r\n", "{}"), 415],
    [post("Content-Length: 2\r\nContent-Length: 3\r\n", "{} "), 400],
    [post("Content-Length: -2\r\n"), 400],
    ["GET /healthz HTTP/1.1\r\n\r\n", 400],
    ["GET /healthz HTTP/1.1\r\nHost: x\r\nHost: y\r\n\r\n", 400],
    [UPGRADE.replace("AAAAAA==", ""), 400],
    [UPGRADE.replace("Connection: Upgrade", "Connection: keep-alive"), 400],
  ]) {
    await answers(bytes, new RegExp(`^HTTP/1.1 ${status} [^]*"code"`));
  }
});

test("an answer has its date, and says when the connection closes", async () => {
  const { headers } = await fetch(`${server.url}/healthz`);
  assert.equal(new Date(headers.get("date")).toUTCString(), headers.get("date"));
  assert.ok(Math.abs(new Date(headers.get("date")) - Date.now()) < 60000);
  for (const bytes of [
    "GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
    HEALTH.replace("x\r\n", "x\r\nConnection: close\r\n"),
  ]) {
    const connection = await rawConnection(server, bytes);
    await connection.ended;
    assert.match(connection.received, /^HTTP\/1.1 200[^]*Connection: close\r\n\r\nok\n$/);
  }
});

test("Allow lists every method of an address", async () => {
  for (const [path, allowed] of [
    ["/api/v1/tokens", "GET, HEAD, POST, OPTIONS"],
    ["/api/v1/worlds", "GET, HEAD, POST, OPTIONS"],
    ["/api/v1/worlds/any", "GET, HEAD, OPTIONS"],
    ["/api/v1/matches/any/move", "POST, OPTIONS"],
    ["/healthz", "GET, HEAD, OPTIONS"],
  ]) {
    for (const [method, expected] of Object.entries({ DELETE: 405, OPTIONS: 204 })) {
      const { status, headers } = await fetch(server.url + path, { method });
      assert.deepEqual([status, headers.get("allow")], [expected, allowed], path);
    }
  }
});

test("gzip goes only to those who accept it", async () => {
  const cases = { "gzip;q=0": null, "*, gzip; q=0.0": null, identity: null, "*;q=0": null };
  Object.assign(cases, { "br, GZIP;q=0.5": "gzip", "*": "gzip" });
  for (const [accepted, coding] of Object.entries(cases)) {
    const headers = { "accept-encoding": accepted };
    const answer = await fetch(`${server.url}/icon.svg`, { headers });
    assert.equal(answer.headers.get("content-encoding"), coding, accepted);
    assert.match(await answer.text(), /^<svg/);
  }
});

test("CONNECT and upgrades to unknown protocols end the connection", async () => {
  for (const bytes of [
    `CONNECT 127.0.0.1:${server.port} HTTP/1.1\r\nHost: x\r\n\r\n`,
    HEALTH.replace("x\r\n", "x\r\nConnection: Upgrade\r\nUpgrade: other\r\n"),
  ]) {
    const connection = await rawConnection(server, bytes);
    await eventually(() => connection.destroyed, 10000);
    assert.doesNotMatch(connection.received, /^HTTP\/1.1 [12]/);
  }
});

test("Expect gets its 100, or a refusal before the body", async () => {
  const connection = await rawConnection(
    server,
    post("Content-Length: 2\r\nExpect: 100-continue\r\n"),
  );
  await connection.expect(/^HTTP\/1.1 100/);
  connection.write("{}");
  await connection.expect(/HTTP\/1.1 201/);
  connection.destroy();
  await answers(post("Content-Length: 99000000\r\nExpect: 100-continue\r\n"), /^HTTP\/1.1 413/);
});

test("blanks around a header's value do not count", () =>
  answers(post("Content-Length:\t2 \r\n", "{}"), /^HTTP\/1.1 201/));

test("large headers are read", () =>
  answers(
    HEALTH.replace("\r\n\r\n", `\r\nCookie: a=${"b".repeat(12000)}\r\n\r\n`),
    /^HTTP\/1.1 200/,
  ));

test("an offer of HTTP/2 is passed over, and the connection stays HTTP/1.1", async () => {
  const offer =
    "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n";
  const connection = await rawConnection(server, post(`${offer}Content-Length: 2\r\n`, "{}"));
  await connection.expect(/^HTTP\/1.1 201[^]*"token"/);
  connection.write(HEALTH.replace("x\r\n", `x\r\n${offer}`));
  await connection.expect(/HTTP\/1.1 200[^]*ok\n$/);
  connection.destroy();
});

test("a deferred answer and an idle connection outlast five seconds, without spinning", async () => {
  const ann = await server.guest();
  const { id, seq } = await ann.post("/matches");
  const path = `/matches/${id}/events?after=${seq}&wait=6`;
  const idle = await rawConnection(server, HEALTH);
  const leaver = await rawConnection(server, `GET /api/v1${path} HTTP/1.1\r\nHost: x\r\n\r\n`);
  await sleep(100);
  leaver.resetAndDestroy();
  const cpu = async () => (await metricsOf(server)).process_cpu_seconds_total;
  const cpuBefore = await cpu();
  assert.deepEqual((await ann.get(path)).events, []);
  assert.ok((await cpu()) - cpuBefore < 3, "a spinning loop would take all six seconds");
  idle.write(HEALTH);
  await idle.expect(/(200 OK[^]*){2}/);
  idle.destroy();
});

test("a socket of an unknown version is told which to use", () =>
  answers(UPGRADE.replace("13", "8"), /^HTTP\/1.1 426[^]*Sec-WebSocket-Version: 13\r/));

test("a socket opens whatever subprotocols it offers, and only ours is selected", async () => {
  for (const [offered, selected] of [
    ["chat, gridhall", "gridhall"],
    ["v1.example.org, mqtt", undefined],
    ["json", "json"],
    ["http", undefined],
  ]) {
    const offer = `\r\nSec-WebSocket-Protocol: ${offered}\r\n\r\n`;
    const connection = await rawConnection(server, UPGRADE.replace("\r\n\r\n", offer));
    await connection.expect(/^HTTP\/1.1 101[^]*\r\n\r\n/);
    assert.equal(/Sec-WebSocket-Protocol: (.*)/.exec(connection.received)?.[1], selected);
    connection.write(frame('{"op":"ping"}'));
    await connection.expect(/"pong"/);
    connection.destroy();
  }
});

test("a message in pieces is put together, and a wrong frame closes with its status", async () => {
  const ping = Buffer.from('{"op":"ping"}');
  const long = Buffer.from(`{"op":"ping"${" ".repeat(987)}}`);
  for (const [bytes, status] of [
    [frame([0xc3, 0x28]), 1007],
    [Buffer.from([0x81, ping.length, ...ping]), 1002],
    [Buffer.from([0x81, 126, long.length >> 8, long.length, ...long]), 1002],
    [frame([1000 >> 8, 1000], 0x88), 1000],
  ]) {
    const connection = await rawConnection(server, UPGRADE);
    await connection.expect(/^HTTP\/1.1 101/);
    connection.write(
      Buffer.concat([frame(`{"op":${" ".repeat(3000)}`, 0x01), frame('"ping"}', 0x80)]),
    );
    await connection.expect(/"pong".*}$/);
    connection.received = "";
    connection.write(bytes);
    await connection.expect(/^\x88[^]{3}/);
    assert.equal(Buffer.from(connection.received, "latin1").readUInt16BE(2), status);
    connection.destroy();
  }
});

test("a mask that looks like the header of a frame without one is a mask", async () => {
  const ping = Buffer.from('{"op":"ping"}');
  const mask = [0, 0, 0x81, ping.length];
  const connection = await rawConnection(server, UPGRADE);
  await connection.expect(/^HTTP\/1.1 101/);
  connection.write(
    Buffer.from([0x81, 0x80 | ping.length, ...mask, ...ping.map((byte, i) => byte ^ mask[i % 4])]),
  );
  await connection.expect(/"pong"/);
  connection.destroy();
});

test("a stalled reader is cut off, and a slow one gets everything in order", async () => {
  const ann = await server.guest();
  const { id } = await ann.post("/crosswords", { length: 30, width: 11 });
  const [stalled, healthy] = [await Socket.open(ann), await Socket.open(ann)];
  stalled.ws.pause();
  const cutOff = async () => (await metricsOf(server)).gridhall_websockets_cut_off_total;
  const earlier = await cutOff();
  await eventually(async () => {
    for (let i = 0; i < 40; i++) stalled.send({ op: "subscribe", room: id });
    return (await cutOff()) > earlier;
  });
  stalled.ws.terminate();

  const { seq } = await healthy.subscribe(id);
  healthy.ws.pause();
  for (let i = 0; i < 50; i++) await ann.post(`/crosswords/${id}/chat`, { text: `${i}` });
  healthy.ws.resume();
  await eventually(() => healthy.messages.length === 50);
  assert.ok(healthy.messages.every((event, i) => event.seq === seq + 1 + i));
});

test("pages and files are served with their headers", async () => {
  const page = await fetch(`${server.url}/gomoku/abc`);
  assert.match(page.headers.get("content-security-policy"), /default-src 'self'/);
  const html = await page.text();
  assert.match(html, /<base href="\.\/\.\.\/"/);
  const script = `${server.url}/${/assets\/main-\w+\.js/.exec(html)[0]}`;
  const { headers } = await fetch(script);
  assert.equal(headers.get("content-encoding"), "gzip");
  const again = await fetch(script, { headers: { "if-none-match": headers.get("etag") } });
  assert.equal(again.status, 304);
  assert.equal((await fetch(`${server.url}/..%2f..%2fdata`)).status, 404);
});

test("a crowd too large for one turn gets every event in order, and replies after them", async () => {
  const [owner, visitor] = [await server.guest(), await server.guest()];
  const { id, seq } = await owner.post("/matches");
  const crowd = [];
  for (let i = 0; i < 150; i++) crowd.push(await Socket.open(visitor));
  await Promise.all(crowd.map((socket) => socket.subscribe(id)));
  const speakers = crowd.slice(-20);
  speakers.forEach((socket, i) =>
    socket.send({ op: "command", id: `line-${i}`, room: id, name: "chat", args: { text: "hi" } }),
  );
  const expected = speakers.map((_, i) => seq + 1 + i);
  for (const socket of crowd) {
    const events = () => socket.messages.filter(({ op }) => op === "event");
    await eventually(() => socket.messages.length === expected.length + speakers.includes(socket));
    assert.deepEqual(
      events().map((event) => event.seq),
      expected,
    );
    const reply = socket.messages.findIndex(({ op }) => op === "reply");
    if (reply >= 0) assert.equal(socket.messages[reply - 1].seq, socket.messages[reply].seq);
  }
});

test("a socket that only answers pings counts as alive, and is not pinged again at once", async () => {
  await eventually(() => listener.pings, 40000);
  await sleep(1500);
  const pings = listener.pings;
  await sleep(1500);
  assert.equal(listener.pings, pings);
  assert.ok(!listener.destroyed);
  listener.destroy();
});
