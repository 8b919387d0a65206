import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { PASSWORD } from "../../support/accounts.mjs";
import { fixtureFile } from "../../support/fixture.mjs";
import {
  adminOf,
  Caller,
  ONE_PROCESS,
  scratchDirectory,
  serverFor,
} from "../../support/server.mjs";

const NEW_PASSWORD = "another long one";

async function signUp(server, login) {
  const caller = await server.guest();
  const { recovery_code } = await caller.post("/account", { login, password: PASSWORD });
  return [caller, recovery_code];
}

const isRefused = (server, code) =>
  server.nobody.refused("/account/reset", { code, password: NEW_PASSWORD }, 403, "bad_code");
const loginOf = async (server, code) =>
  (await server.nobody.post("/account/reset/inspect", { code })).login;
const codeIn = ({ path }) => path.replace("account#reset=", "");

test("a recovery code", async (t) => {
  const server = await serverFor(t);
  const [ann, first] = await signUp(server, "Ann");
  const script = new Caller(server, await ann.post("/tokens", { name: "script" }));
  let code = first;

  await t.test("reads the same however it is typed", async () => {
    const wide = (letter) => String.fromCodePoint(letter.codePointAt(0) + 0xfee0);
    for (const typed of [
      code.toLowerCase(),
      ` ${code.replaceAll("-", " ")} `,
      code.replaceAll("-", "–").replaceAll("0", "O").replaceAll("1", "l"),
      code.replace(/./g, wide),
    ])
      assert.equal(await loginOf(server, typed), "Ann", typed);
    for (const wrong of [code.slice(1), "-"]) await isRefused(server, wrong);
  });

  await t.test("is replaced only by a session that gives the password", async () => {
    await ann.refused("/account/recovery-code", { password: "a guess" }, 403, "wrong_password");
    await script.refused("/account/recovery-code", { password: PASSWORD }, 403, "needs_session");
    code = (await ann.post("/account/recovery-code", { password: PASSWORD })).recovery_code;
    await isRefused(server, first);
  });

  await t.test("outlives a refused reset, works once, and ends the sessions", async () => {
    await server.nobody.refused("/account/reset", { code, password: "short" }, 422);
    const send = (key) =>
      server.nobody.request(
        "POST",
        "/account/reset",
        { code, password: NEW_PASSWORD },
        { "idempotency-key": key },
      );
    const answers = await Promise.all(["one", "two"].map(send));
    assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 403]);
    const winner = answers.findIndex(({ status }) => status === 200);
    const { login, recovery_code } = answers[winner].body;
    assert.deepEqual((await send(["one", "two"][winner])).body, answers[winner].body);

    await ann.refused("/matches", {}, 401);
    assert.equal((await script.get("/me")).login, "Ann");
    await server.nobody.refused("/sessions", { login, password: PASSWORD }, 401);
    const session = await server.nobody.post("/sessions", { login, password: NEW_PASSWORD });
    assert.equal(session.player.id, ann.player.id);
    assert.equal(await loginOf(server, recovery_code), "Ann");
    await new Caller(server, session).post("/account/delete", { password: NEW_PASSWORD });
    await isRefused(server, recovery_code);
  });
});

test("an admin's link works once, and not after the owner has changed the password", async (t) => {
  const server = await serverFor(t);
  const admin = await adminOf(server);
  const [bob, own] = await signUp(server, "Bob");
  const make = async (who) => codeIn(await admin.post("/admin/reset-links", who));
  const script = new Caller(server, await admin.post("/tokens", { name: "script" }));
  await script.refused("/admin/reset-links", { login: "Bob" }, 403, "needs_session");
  await admin.refused("/admin/reset-links", { player: admin.player.id }, 404, "no_account");
  await admin.refused("/admin/reset-links", {}, 422);

  const [replaced, stale] = [await make({ login: " bob" }), await make({ player: bob.player.id })];
  await isRefused(server, replaced);
  assert.deepEqual([await loginOf(server, stale), await loginOf(server, own)], ["Bob", "Bob"]);
  const change = { login: "Bob", password: PASSWORD, current_password: PASSWORD };
  const { recovery_code } = await bob.post("/account", change);
  for (const code of [stale, own]) await isRefused(server, code);

  const code = await make({ login: "Bob" });
  await bob.post("/account/reset", { code, password: NEW_PASSWORD });
  assert.equal((await bob.get("/me")).login, "Bob", "the sender stays signed in");
  for (const spent of [code, recovery_code]) await isRefused(server, spent);
});

test("an address has only so many guesses at codes", ONE_PROCESS, async (t) => {
  const server = await serverFor(t, {
    flags: ["--rate-limits", "on", "--passwords-per-minute", "1"],
  });
  await isRefused(server, "a guess");
  await server.nobody.refused("/account/reset", { code: "another", password: PASSWORD }, 429);
  await server.nobody.refused("/account/reset/inspect", { code: "another" }, 429);
});

test("an account of format 1 can get a code", ONE_PROCESS, async (t) => {
  const data = scratchDirectory();
  copyFileSync(fixtureFile("format-1"), join(data, "gridhall.db"));
  const server = await serverFor(t, { data });
  const { account } = JSON.parse(readFileSync(fixtureFile("format-1", "expected.json")));
  const ann = new Caller(server, await server.nobody.post("/sessions", account));
  assert.equal((await ann.get("/me")).has_recovery_code, false);
  const made = await ann.post("/account/recovery-code", { password: account.password });
  assert.equal((await ann.get("/me")).has_recovery_code, true);
  assert.equal(await loginOf(server, made.recovery_code), account.login);
});
