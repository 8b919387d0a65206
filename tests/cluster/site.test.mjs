// What only a site of several nodes has.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertFixtureOpens, FORMATS, fixtureFile } from "../support/fixture.mjs";
import {
  Caller,
  Cluster,
  eventually,
  metricsOf,
  Process,
  runCli,
  scratchDirectory,
} from "../support/server.mjs";
import { ask, postgresProgram, startServices } from "../support/services.mjs";
import { Socket } from "../support/socket.mjs";

async function started(t, site) {
  t.after(() => site.isRunning && site.stop());
  return site.start();
}

function succeed(...args) {
  const { status, stderr } = runCli(args);
  assert.equal(status, 0, stderr);
}

for (const format of FORMATS) {
  test(`${format} moves to PostgreSQL and back, whole`, async (t) => {
    const site = new Cluster();
    succeed("restore", ...site.place, fixtureFile(format));
    assert.match(runCli(["restore", ...site.place, fixtureFile(format)]).stderr, /not empty/);
    await started(t, site);
    const [backup, data] = [join(scratchDirectory(), "copy.db"), scratchDirectory()];
    succeed("backup", ...site.place, backup);
    await assertFixtureOpens(format, site);
    assert.equal((await (await site.guest()).post("/worlds")).seq, 2);

    succeed("restore", "--data", data, backup);
    await assertFixtureOpens(format, await started(t, new Process({ data })));
  });
}

test("both engines have the same tables, columns and indexes", async (t) => {
  const [site, alone] = [await started(t, new Cluster()), await started(t, new Process())];
  const lite = (sql) =>
    execFileSync("sqlite3", [join(alone.data, "gridhall.db"), sql], { encoding: "utf8" })
      .trim()
      .split("\n");
  assert.deepEqual(
    ask(
      site.database,
      `SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> 'gridhall_format'`,
    ).sort(),
    lite(
      `SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'`,
    ).sort(),
  );
  assert.deepEqual(
    ask(
      site.database,
      `SELECT indexname FROM pg_indexes WHERE schemaname = 'public' AND indexdef NOT LIKE '%UNIQUE%'`,
    ).sort(),
    lite(`SELECT name FROM sqlite_master WHERE type = 'index' AND sql NOT LIKE '%UNIQUE%'`).sort(),
  );
});

test("a node too old for the data stops serving, and refuses to start", async (t) => {
  const site = await started(t, new Cluster({ size: 1 }));
  ask(site.database, "UPDATE gridhall_format SET format = format + 1");
  await eventually(async () => (await fetch(`${site.url}/healthz`)).status === 503);
  await site.stop();
  await assert.rejects(site.start(), /newer version of gridhall/);
});

test("TLS and passwords are used where the URLs ask, and never logged", async (t) => {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratchDirectory(), name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
  execFileSync(
    "openssl",
    [
      ...request.split(" "),
      "-addext",
      "subjectAltName=DNS:localhost",
      "-out",
      cert,
      "-keyout",
      key,
    ],
    { stdio: "ignore" },
  );
  const services = await startServices({
    tls: { cert: readFileSync(cert), key: readFileSync(key) },
  });
  const postgres = `${services.postgres}?sslmode=verify-full&sslrootcert=${cert}`;
  const site = new Cluster({ services: { ...services, postgres }, flags: ["--nats-ca", cert] });
  t.after(() => site.stop().finally(() => services.stop()));
  await site.start();
  const ann = await site.guest();
  const { id } = await ann.post("/matches", { opponent: "self" });
  for (const point of ["h8", "h9", "h10"]) await ann.post(`/matches/${id}/move`, { point });

  const { password } = new URL(services.nats);
  const wrong = (url) => url.replace(password, "a-wrong-password");
  for (const flags of [
    ["--database", site.database, "--nats", services.nats],
    ["--database", site.database, "--nats", wrong(services.nats), "--nats-ca", cert],
    ["--database", wrong(site.database), "--nats", services.nats, "--nats-ca", cert],
  ]) {
    const { status, stdout, stderr } = runCli(["serve", "--port", 0, ...flags]);
    assert.equal(status, 1, stderr);
    for (const secret of [password, "a-wrong-password"])
      assert.ok(!(stdout + stderr + site.log + site.output).includes(secret));
  }
});

test("presence, cursors and frames cross nodes, and an event crosses once for a crowd", async (t) => {
  const site = await started(t, new Cluster());
  const ann = await site.guest("Ann");
  const { id } = await ann.post("/worlds", { pattern: "3o!" });
  const [home, ...away] = site.ownerFirst(id);
  const [hers, his] = [
    await Socket.open(new Caller(away[0], ann)),
    await Socket.open(new Caller(away[1], await site.guest("Bob"))),
  ];
  for (const socket of [hers, his]) await socket.subscribe(id, { presence: true });
  await his.take({ op: "presence", count: 2 });
  hers.send({ op: "signal", room: id, data: { x: 1 } });
  assert.equal((await his.take({ op: "signal" })).player.name, "Ann");

  const crowd = [];
  for (let i = 0; i < 300; i++) crowd.push(await Socket.open(away[0].nobody));
  for (const socket of crowd)
    socket.send({ op: "watch", room: id, x: -4, y: -4, width: 8, height: 8 });
  await Promise.all(crowd.map((socket) => socket.subscribe(id)));
  await eventually(() => crowd.every(({ frames }) => frames.length));
  const sent = async () => (await metricsOf(home)).gridhall_bus_messages_sent_total;
  const [before, framesBefore] = [await sent(), crowd[0].frames.length];
  await new Caller(home, ann).post(`/worlds/${id}/step`, { generations: 1 });
  await Promise.all(crowd.map((socket) => socket.take({ type: "stepped" })));
  await eventually(() => crowd.every(({ frames }) => frames.length > framesBefore));
  assert.ok((await sent()) - before < crowd.length / 2, "about one message for each watcher");

  // The watchers keep their sockets, and are given the room wherever it turns up.
  await home.kill();
  const { seq } = await new Caller(away[1], ann).post(`/worlds/${id}/step`, { generations: 1 });
  for (const socket of crowd) assert.equal((await socket.take({ type: "stepped" })).seq, seq);
  await eventually(() => crowd.every(({ frames }) => frames.length > framesBefore + 1));
});

test("a body far larger than a NATS message reaches its room, and its answer comes back", async (t) => {
  const site = await started(t, new Cluster());
  const ann = await site.guest();
  const { id } = await ann.post("/worlds");
  const pattern = `${"ob".repeat(500)}$`.repeat(1000) + "!";
  const set = Array.from({ length: 100000 }, (_, i) => [
    1000000 + (i % 300),
    1000000 + Math.floor(i / 300),
  ]);
  for (const [i, node] of site.nodes.entries()) {
    await new Caller(node, ann).post(`/worlds/${id}/edit`, { set });
    const view = await new Caller(node, ann).post(`/worlds/${id}/stamp`, {
      pattern,
      x: 0,
      y: i * 1000,
    });
    assert.equal(view.population, String(100000 + (i + 1) * 500000));
  }
  const files = await Promise.all(
    site.nodes.map((node) => node.nobody.get(`/worlds/${id}/export`)),
  );
  assert.ok(files[0].length > 2 ** 21 && files.every((file) => file === files[0]));
});

test("owners who make many rooms at once do not deadlock", async (t) => {
  const site = await started(t, new Cluster({ size: 2 }));
  const owners = await Promise.all([1, 2, 3, 4].map(() => site.guest()));
  const make = (_, i) => owners[(i * i + (i >> 2)) % 4].post("/matches", { opponent: "self" });
  assert.equal(
    new Set((await Promise.all(Array.from({ length: 120 }, make))).map(({ id }) => id)).size,
    120,
  );
  assert.deepEqual(
    ask(site.database, "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"),
    ["0"],
  );
});

test("a write that waits for a lock holds up no heartbeat", async (t) => {
  const site = await started(t, new Cluster({ size: 1 }));
  const ann = await site.guest();
  const holder = spawn(postgresProgram("psql"), ["-XAtq", site.database]);
  t.after(() => holder.kill());
  holder.stdin.write("BEGIN; SELECT 1 FROM players FOR UPDATE;\n");
  await once(holder.stdout, "data");
  const renaming = ann.request("POST", "/me", { name: "Ann" });
  const waits = () =>
    ask(
      site.database,
      "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
    ).length;
  await eventually(waits);
  const lastBeat = () => ask(site.database, "SELECT alive_ms FROM nodes")[0];
  const before = lastBeat();
  await eventually(() => lastBeat() !== before);
  assert.equal(waits(), 1);
  holder.stdin.end();
  await renaming;
});
