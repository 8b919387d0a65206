import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { frame, rawConnection, UPGRADE } from "../../support/raw.mjs";
import { adminOf, eventually, metricsOf, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

/** A match on a socket, whose `move()` must succeed. */
async function matchInProgress(server) {
  const caller = await server.guest();
  const { id } = await caller.post("/matches", { ...LONG_MATCH, opponent: "self" });
  const socket = await Socket.open(caller);
  await socket.subscribe(id);
  let moves = 0;
  const attempt = () => socket.command(id, "move", { point: drawnMove(moves) });
  async function move() {
    assert.equal((await attempt()).error, undefined);
    moves++;
  }
  return { caller, id, socket, attempt, move };
}

test("writes that fail give 503, lose nothing, and heal without a restart", async (t) => {
  const server = await serverFor(t);
  const match = await matchInProgress(server);
  const { caller } = match;
  const world = `/worlds/${(await caller.post("/worlds", { pattern: "3o!" })).id}`;
  await match.move();
  const limitFiles = (size) =>
    execFileSync("prlimit", [`--pid=${server.child.pid}`, `--fsize=${size}:`]);

  limitFiles(1);
  assert.equal((await match.attempt()).error.code, "storage_failed");
  const { status, headers } = await caller.request("POST", `${world}/step`, { generations: 5 });
  assert.deepEqual([status, headers.has("retry-after")], [503, true]);
  await caller.refused("/crosswords", { length: 8, width: 3 }, 503);
  await caller.refused("/guests", {}, 503);
  assert.equal((await caller.get(world)).generation, "0");
  assert.equal((await caller.get("/matches")).items.length, 1);
  assert.equal(match.socket.messages.filter((message) => message.op === "event").length, 1);

  limitFiles("unlimited");
  await match.move();
  await caller.post(`${world}/step`, { generations: 1 });
  await server.crashAndRestart();
  assert.equal((await caller.get(`/matches/${match.id}`)).moves.length, 2);
  assert.equal((await caller.get(world)).generation, "1");
});

test("SIGTERM finishes writes, answers waiting requests and tells sockets", async (t) => {
  const server = await serverFor(t);
  const { caller, id, socket } = await matchInProgress(server);
  const { id: thinking } = await caller.post("/matches", { opponent: "ai", level: 8 });
  await caller.post(`/matches/${thinking}/move`, { point: "h8" });
  const waiting = await rawConnection(
    server,
    `GET /api/v1/matches/${id}/events?after=9999&wait=60 HTTP/1.1\r\nHost: x\r\n\r\n`,
  );
  await rawConnection(server, "POST /api/v1/guests HTTP/1.1\r\nContent-Length: 99\r\n\r\n{");
  for (let i = 0; i < 300; i++) {
    socket.send({
      op: "command",
      id: `${i}`,
      room: id,
      name: "move",
      args: { point: drawnMove(i) },
    });
  }
  await eventually(() => socket.messages.some((message) => message.ok));
  await server.stop();
  assert.equal(await socket.closed, 1001);
  await waiting.expect(/^HTTP\/1.1 (200|503)/);
  await server.start();
  const acknowledged = socket.messages.filter((message) => message.ok).length;
  assert.equal((await caller.get(`/matches/${id}`)).moves.length, acknowledged);
});

test("damaged rooms say so, and leave the rest playing", async (t) => {
  const server = await serverFor(t);
  const [admin, ann] = [await adminOf(server), await server.guest()];
  const damage = [
    ["matches", {}, "UPDATE events SET data = '{' WHERE seq = 2 AND room ="],
    ["matches", {}, "DELETE FROM events WHERE seq = 1 AND room ="],
    [
      "crosswords",
      { length: 8, width: 3 },
      `UPDATE events SET secret = '{"puzzle":{}}' WHERE seq = 2 AND room =`,
    ],
    [
      "worlds",
      { pattern: "3o!", running: true },
      "UPDATE checkpoint_chunks SET bytes = x'ff00ff' FROM checkpoints WHERE id = checkpoint AND room =",
    ],
  ];
  const rooms = [];
  for (const [collection, terms] of damage)
    rooms.push((await ann.post(`/${collection}`, terms)).id);
  const { id: healthy } = await ann.post("/matches", { opponent: "self" });
  await server.stop();
  const input = damage
    .map(([, , sql], i) => `${sql} (SELECT number FROM rooms WHERE id = '${rooms[i]}');`)
    .join("\n");
  execFileSync("sqlite3", ["-bail", join(server.data, "gridhall.db")], { input });
  await server.start();
  for (const [i, [collection]] of damage.entries()) {
    assert.equal(
      (await ann.request("GET", `/${collection}/${rooms[i]}`)).body.code,
      "room_damaged",
    );
    await eventually(() => server.log.includes(`room ${rooms[i]} is damaged`));
    assert.ok((await ann.get(`/${collection}`)).items.length);
    await admin.post("/admin/rooms/delete", { room: rooms[i] });
  }
  assert.deepEqual((await ann.post(`/matches/${healthy}/move`, { point: "h8" })).moves, ["h8"]);
});

test("half-sent requests and a storm of reconnections leave a match playing", async (t) => {
  const server = await serverFor(t);
  const match = await matchInProgress(server);
  const halves = [
    "GET /healthz HTT",
    "POST /api/v1/guests HTTP/1.1\r\nContent-Length: 99\r\n\r\n{",
    UPGRADE.slice(0, 60),
  ];
  const stuck = await Promise.all(
    Array.from({ length: 150 }, (_, i) => rawConnection(server, halves[i % 3])),
  );
  const subscription = frame(JSON.stringify({ op: "subscribe", room: match.id, presence: true }));
  async function reconnect(i) {
    const connection = await rawConnection(server, UPGRADE);
    if (i % 3) await connection.expect(/ 101 /);
    connection.write(subscription.subarray(0, i % 2 ? undefined : 20), () =>
      connection.resetAndDestroy(),
    );
  }
  for (let round = 0; round < 10; round++) {
    await Promise.all([match.move(), ...Array.from({ length: 60 }, (_, i) => reconnect(i))]);
  }
  for (const connection of stuck) connection.destroy();
  await eventually(async () => (await metricsOf(server)).gridhall_websockets === 1);
  await match.move();
});

test("out of descriptors, newcomers get 503 and a match plays on", async (t) => {
  const server = await serverFor(t, { launcher: ["prlimit", "--nofile=80"] });
  const match = await matchInProgress(server);
  const crowd = [];
  for (let i = 0; i < 120; i++) crowd.push(await rawConnection(server));
  await crowd.at(-1).expect(/^HTTP\/1.1 503[^]*too_many_connections/);
  await match.move();
  for (const connection of crowd) connection.destroy();
  await eventually(() =>
    fetch(`${server.url}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  assert.equal(server.log, "");
});
