// What every kind of room shares.
import assert from "node:assert/strict";
import test from "node:test";
import { serverFor } from "../support/server.mjs";
import { Socket } from "../support/socket.mjs";

const CREATIONS = {
  worlds: { pattern: "3o!" },
  matches: {},
  crosswords: { length: 8, width: 3, seed: 918273645 },
};

test("each kind of room is created, listed, watched and deleted", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest("Ann"), await server.guest("Bob")];
  for (const [collection, args] of Object.entries(CREATIONS)) {
    await server.nobody.refused(`/${collection}`, args, 401);
    const created = await ann.request("POST", `/${collection}`, args);
    assert.equal(created.status, 201);
    const { id, invite } = created.body;
    const path = `/${collection}/${id}`;
    const lists = async (caller) =>
      (await caller.get(`/${collection}`)).items.some((item) => item.id === id);
    assert.deepEqual([await lists(ann), await lists(bob)], [true, false]);
    await ann.post(`${path}/share`, { visibility: "public" });
    assert.ok(await lists(server.nobody));

    const { events } = await server.nobody.get(`${path}/events?after=0`);
    assert.deepEqual(
      events.map((event) => event.seq),
      events.map((_, i) => i + 1),
    );
    const seen = JSON.stringify([events, await bob.get(path), await ann.get(`/${collection}`)]);
    assert.ok(!seen.includes(invite) && !seen.includes("918273645"));

    await ann.post(`${path}/share`, { visibility: "private" });
    assert.equal((await bob.request("GET", path)).status, 403);
    assert.equal((await bob.post(`${path}/enter`, { invite })).role, "editor");
    await bob.refused(`${path}/delete`, {}, 403);
    await ann.post(`${path}/delete`);
    assert.equal((await ann.request("GET", path)).status, 404);
  }
});

test("bad input names the field and changes nothing", async (t) => {
  const server = await serverFor(t, { flags: ["--max-body-kb", 64] });
  const ann = await server.guest();
  const { id, seq } = await ann.post("/worlds");
  const edit = `/worlds/${id}/edit`;
  await ann.refused(edit, "{", 400);
  await ann.refused(edit, "[]", 400);
  await ann.refused(edit, `{"set":${"[".repeat(40)}${"]".repeat(40)}}`, 400);
  await ann.refused(edit, { set: "x".repeat(70000) }, 413);
  await ann.refused(`/worlds/${id}/explode`, {}, 404, "unknown_command");
  for (const args of [{ set: 1 }, { set: [[1]] }, { clear: [[0.5, 1]] }, { sett: [] }]) {
    assert.equal((await ann.refused(edit, args, 422)).field, Object.keys(args)[0]);
  }
  assert.equal((await ann.refused("/guests", { name: "a\nb" }, 422)).field, "name");
  assert.equal((await ann.get(`/worlds/${id}`)).seq, seq);
});

test("a key makes racing retries count once, over REST and the socket alike", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const key = { "idempotency-key": "once" };
  const twins = await Promise.all([1, 2, 3].map(() => ann.request("POST", "/worlds", {}, key)));
  assert.deepEqual(
    twins.map(({ status, body }) => [status, body.id]),
    Array(3).fill([201, twins[0].body.id]),
  );
  const { id } = twins[0].body;
  await ann.post(`/worlds/${id}/step`, { generations: 1 }, key);
  await server.crashAndRestart();
  const socket = await Socket.open(ann);
  assert.ok((await socket.command(id, "step", { generations: 1 }, "once")).ok);
  const reused = await socket.command(id, "step", { generations: 2 }, "once");
  assert.equal(reused.error.code, "key_reused");
  assert.equal((await ann.get(`/worlds/${id}`)).generation, "1");
});

test("a waiting request and a returning socket get the next events", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const { id, seq } = await ann.post("/matches");
  const waiting = server.nobody.get(`/matches/${id}/events?after=${seq}&wait=50`);
  for (const text of ["a", "b", "c"]) await ann.post(`/matches/${id}/chat`, { text });
  assert.equal((await waiting).events[0].text, "a");

  const socket = await Socket.open(server.nobody);
  socket.send({ op: "subscribe", room: id, after: seq + 1 });
  await ann.post(`/matches/${id}/chat`, { text: "d" });
  await socket.take({ text: "d" });
  assert.deepEqual(
    socket.messages.map((message) => [message.seq - seq, message.text].join()),
    ["2,b", "3,c"],
  );
});

test("a cookie serves only requests from the server's own origin", async (t) => {
  const site = await serverFor(t);
  const server = site.nodes?.[0] ?? site;
  const { headers } = await server.nobody.request("POST", "/guests", {});
  assert.match(headers.get("set-cookie"), /HttpOnly/);
  const cookie = headers.get("set-cookie").split(";")[0];
  const create = (origin) => server.nobody.request("POST", "/worlds", {}, { cookie, origin });
  assert.equal((await create(server.url)).status, 201);
  assert.equal((await create("http://other.example")).body.code, "bad_origin");

  const open = (origin) => Socket.open(server.nobody, { headers: { cookie, origin } });
  assert.ok((await (await open(server.url)).take({ op: "ready" })).player.id);
  await assert.rejects(open("http://other.example"), /403/);
});

test("a socket answers what it cannot use with an error, and stays open", async (t) => {
  const server = await serverFor(t, { flags: ["--max-message-kb", 4] });
  const socket = await Socket.open(server.nobody);
  for (const [message, code] of [
    ["{", "bad_json"],
    [{ op: "dance" }, "unknown_op"],
    [{ op: "subscribe", room: 7 }, "invalid_field"],
    [{ op: "subscribe", room: "nowhere" }, "not_found"],
    [{ op: "ping", padding: "x".repeat(9000) }, "too_large"],
  ]) {
    socket.send(message);
    assert.equal((await socket.take({ op: "error" })).error.code, code);
  }
  socket.send({ op: "ping" });
  assert.ok((await socket.take({ op: "pong" })).now_ms);
});
