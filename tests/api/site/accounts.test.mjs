import assert from "node:assert/strict";
import test from "node:test";
import { Caller, serverFor, ONE_PROCESS } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const password = "correct hörse";

test("an account carries a guest's games to another device, and can be left", async (t) => {
  const server = await serverFor(t);
  const guest = await server.guest();
  const { id } = await guest.post("/matches");
  assert.equal(
    (await guest.refused("/account", { login: "Ann", password: "short" }, 422)).field,
    "password",
  );
  assert.equal((await guest.post("/account", { login: " Ann ", password })).player.name, "Ann");
  await (await server.guest()).refused("/account", { login: "ANN", password }, 409, "login_taken");

  await server.nobody.refused("/sessions", { login: "Ann", password: "x" }, 401, "wrong_password");
  await server.nobody.refused("/sessions", { login: "Eve", password }, 401, "wrong_password");
  const typedElsewhere = { login: "ann", password: password.normalize("NFD") };
  const phone = new Caller(server, await server.nobody.post("/sessions", typedElsewhere));
  assert.equal((await phone.get("/matches?scope=mine")).items[0].id, id);
  assert.equal((await phone.get("/me")).login, "Ann");

  const stored = server.dump();
  assert.match(stored, /\$argon2id\$/);
  for (const secret of [password, guest.token, phone.token]) {
    assert.ok(!(stored + server.log + server.output).includes(secret));
  }

  const socket = await Socket.open(phone);
  await phone.post("/sessions/end");
  assert.equal(await socket.closed, 1008);
  await phone.refused("/matches", {}, 401, "bad_token");

  await guest.refused("/account/delete", { password: "x" }, 403, "wrong_password");
  assert.deepEqual((await guest.post("/account/delete", { password })).deleted, [id]);
  assert.equal((await server.nobody.request("GET", `/matches/${id}`)).status, 404);
  await server.nobody.refused("/sessions", { login: "Ann", password }, 401);
});

test("a new password needs the old one, and ends the other sessions", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  await ann.post("/account", { login: "Ann", password });
  const other = new Caller(
    server,
    await server.nobody.post("/sessions", { login: "Ann", password }),
  );
  const change = { login: "Ann", password: "another one" };
  await ann.refused("/account", change, 403, "wrong_password");
  await ann.post("/account", { ...change, current_password: password });
  await other.refused("/matches", {}, 401);
  assert.equal((await server.nobody.post("/sessions", change)).player.id, ann.player.id);
});

test("guesses at one account are throttled", ONE_PROCESS, async (t) => {
  const server = await serverFor(t, { flags: ["--guesses-per-minute", 1] });
  await server.nobody.refused("/sessions", { login: "Ann", password }, 401);
  const { status, headers } = await server.nobody.request("POST", "/sessions", {
    login: "ANN",
    password,
  });
  assert.equal(status, 429);
  assert.ok(headers.get("retry-after") > 0);
});

test("API tokens are named, may be read-only, and can be revoked", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const { id } = await ann.post("/worlds", { visibility: "private" });
  const made = await ann.post("/tokens", { name: "chart", read_only: true });
  const reader = new Caller(server, made);
  const writer = new Caller(server, await ann.post("/tokens", { name: "bot" }));
  assert.deepEqual(
    (await ann.get("/tokens")).items.map((item) => [item.name, item.read_only, item.token]).sort(),
    [
      ["bot", false, undefined],
      ["chart", true, undefined],
    ],
  );
  await writer.post(`/worlds/${id}/step`, { generations: 1 });
  await writer.refused("/tokens", { name: "more" }, 403, "needs_session");
  assert.equal((await reader.get(`/worlds/${id}`)).generation, "1");
  await reader.refused(`/worlds/${id}/step`, {}, 403, "read_only");
  const socket = await Socket.open(reader);
  assert.equal((await socket.command(id, "run")).error.code, "read_only");

  await (await server.guest()).refused("/tokens/revoke", { id: made.id }, 404);
  await ann.post("/tokens/revoke", { id: made.id });
  assert.equal(await socket.closed, 1008);
  assert.equal((await reader.request("GET", `/worlds/${id}`)).status, 401);
});
