import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import {
  adminOf,
  Caller,
  metricsOf,
  runCli,
  scratchDirectory,
  serverFor,
  ONE_PROCESS,
} from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

test("the first start says how to become admin, and a code works once", async (t) => {
  const server = await serverFor(t);
  assert.match(server.output, /To become one, run: \S+ admin --data/);
  const [ann, eve] = [await server.guest(), await server.guest()];
  const code = runCli(["admin", ...server.place]).stdout.trim();
  await ann.post("/me/code", { code });
  await eve.refused("/me/code", { code }, 403, "bad_code");
  assert.deepEqual([(await ann.get("/me")).admin, (await eve.get("/me")).admin], [true, false]);
  await server.crashAndRestart();
  assert.doesNotMatch(server.output, /admin/);
});

test("an admin sees rooms by cost, and pauses, deletes and bans", async (t) => {
  const server = await serverFor(t);
  const [admin, eve] = [await adminOf(server), await server.guest("Eve")];
  await eve.post("/matches");
  const { id } = await eve.post("/worlds", {
    pattern: "bo$2bo$3o!",
    running: true,
    visibility: "private",
  });
  const socket = await Socket.open(eve);
  await socket.subscribe(id);
  const { items } = await admin.get("/admin/rooms");
  assert.equal(items.find((item) => item.id === id).people[eve.player.id], "Eve");
  assert.ok(
    items.findIndex((item) => item.id === id) < items.findIndex((item) => item.kind === "match"),
  );

  await admin.post("/admin/rooms/pause", { room: id });
  assert.equal((await eve.get(`/worlds/${id}`)).running, false);
  await admin.post("/admin/rooms/delete", { room: id });
  assert.equal((await socket.take({ op: "error" })).error.code, "deleted");

  await admin.post("/admin/bans", { player: eve.player.id });
  assert.equal(await socket.closed, 1008);
  await eve.refused("/matches", {}, 403, "banned");
  assert.deepEqual((await admin.get("/admin/bans")).items, [eve.player]);
  await admin.post("/admin/bans", { player: eve.player.id, banned: false });
  await eve.post("/matches");
});

test("a private server admits only invited people", async (t) => {
  const server = await serverFor(t);
  const earlier = await server.guest();
  const { id } = await earlier.post("/matches", { visibility: "public" });
  await server.stop();
  server.flags = ["--private"];
  await server.start();
  await server.nobody.refused("/guests", {}, 401, "not_admitted");
  await server.nobody.refused("/guests", { code: "guess" }, 403, "bad_code");
  assert.equal((await server.nobody.request("GET", "/matches")).status, 401);
  assert.equal((await earlier.request("GET", `/matches/${id}`)).status, 403);
  const socket = await Socket.open(server.nobody);
  socket.send({ op: "subscribe", room: id });
  assert.equal((await socket.take({ op: "error" })).error.code, "not_admitted");

  const admin = await adminOf(server);
  const { code } = await admin.post("/admin/invitations", { name: "class", uses: 2 });
  const friend = new Caller(server, await server.nobody.post("/guests", { code }));
  await earlier.post("/me/code", { code });
  for (const caller of [friend, earlier]) assert.equal((await caller.get(`/matches/${id}`)).id, id);
  await server.nobody.refused("/guests", { code }, 403, "bad_code");
  const withdrawn = await admin.post("/admin/invitations");
  await admin.post("/admin/invitations/revoke", { id: withdrawn.id });
  await server.nobody.refused("/guests", { code: withdrawn.code }, 403, "bad_code");
});

test("a backup of a running server restores, and bad ones are refused", ONE_PROCESS, async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const { id } = await ann.post("/worlds", { pattern: "4o!" });
  await ann.post(`/worlds/${id}/step`, { generations: 2 });
  const [file, data] = [
    join(scratchDirectory(), "it's a copy.db"),
    join(scratchDirectory(), "new"),
  ];
  assert.equal(runCli(["backup", "--data", server.data, file]).status, 0);
  assert.match(runCli(["backup", "--data", server.data, file]).stderr, /File exists/);
  assert.match(runCli(["restore", "--data", server.data, file]).stderr, /not empty/);

  const whole = readFileSync(file);
  for (const bytes of [whole.subarray(0, whole.length / 2), "", "not a database"]) {
    writeFileSync(`${file}.bad`, bytes);
    assert.equal(runCli(["restore", "--data", data, `${file}.bad`]).status, 1);
  }
  assert.equal(runCli(["restore", "--data", data, file]).status, 0);
  const restored = new Caller(await serverFor(t, { data }), ann);
  const view = await restored.get(`/worlds/${id}`);
  assert.deepEqual([view.role, view.generation, view.population], ["owner", "2", "6"]);
});

test(
  "a held directory, a taken port and newer data are refused with the reason",
  ONE_PROCESS,
  async (t) => {
    const server = await serverFor(t);
    const serve = (data, port = 0) => runCli(["serve", "--data", data, "--port", port]);
    assert.match(serve(server.data).stderr, /in use by another gridhall/);
    assert.match(serve(scratchDirectory(), server.port).stderr, /Address already in use/);
    await server.stop();
    execFileSync("sqlite3", [join(server.data, "gridhall.db"), "PRAGMA user_version = 999"]);
    const files = readdirSync(server.data);
    const { status, stderr } = serve(server.data);
    assert.equal(status, 1);
    assert.match(stderr, /format 999, from a newer version/);
    assert.deepEqual(readdirSync(server.data), files);
    assert.equal(runCli(["serve", "--port", "many"]).status, 2);
  },
);

test("listed origins get CORS headers, and never the cookie's player", async (t) => {
  const origin = "https://app.example";
  const server = await serverFor(t, {
    env: { GRIDHALL_CORS_ORIGINS: `https://a.example, ${origin}/` },
  });
  const allowed = async (from) =>
    (await server.nobody.request("OPTIONS", "/guests", undefined, { origin: from })).headers.get(
      "access-control-allow-origin",
    );
  assert.deepEqual([await allowed(origin), await allowed(`${origin}.net`)], [origin, null]);
  const { body } = await server.nobody.request("POST", "/guests", {}, { origin });
  const cookie = `gridhall=${body.token}`;
  assert.equal(
    (await server.nobody.request("GET", "/me", undefined, { origin, cookie })).body.player,
    null,
  );
});

test("forwarded addresses count only from a trusted proxy", ONE_PROCESS, async (t) => {
  for (const [proxies, expected] of [
    ["10.0.0.0/8,127.0.0.0/25", 201],
    ["127.0.0.128/25", 429],
  ]) {
    const flags = ["--rate-limits", "on", "--guests-per-minute", 1, "--trusted-proxies", proxies];
    const { nobody } = await serverFor(t, { flags });
    const from = async (chain) =>
      (await nobody.request("POST", "/guests", {}, { "x-forwarded-for": chain })).status;
    assert.equal(await from("192.0.2.1"), 201);
    assert.equal(await from("192.0.2.7, 192.0.2.1, 10.1.2.3"), 429);
    assert.equal(await from("2001:db8::1"), expected);
    assert.equal(await from("2001:db8::2"), 429);
  }
});

test("metrics count what happens", ONE_PROCESS, async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  await (await Socket.open(ann)).command((await ann.post("/matches")).id, "chat", { text: "hi" });
  await ann.refused("/nothing", {}, 404);
  const metrics = await metricsOf(server);
  assert.equal(metrics.gridhall_websockets, 1);
  assert.equal(metrics.gridhall_command_seconds_count, 2);
  assert.equal(metrics['gridhall_http_responses_total{status="4xx"}'], 1);
  assert.ok(metrics.process_resident_memory_bytes > 1e6);
});
