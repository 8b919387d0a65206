// The server's trouble costs no player, and its files keep no more than they should.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  binary,
  eventually,
  isSanitized,
  runCli,
  scratchDirectory,
  serverFor,
} from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const MAIN_S = 3;

async function timedMatch(server) {
  const ann = await server.guest();
  const { id } = await ann.post("/matches", {
    opponent: "self",
    clock: { main_s: MAIN_S, periods: 0 },
  });
  const socket = await Socket.open(ann);
  await socket.subscribe(id, { presence: true });
  for (const point of ["h8", "h9"]) await socket.command(id, "move", { point });
  return { socket, move: () => socket.command(id, "move", { point: "a1" }) };
}

test("time in which no move could be taken is charged to nobody", { concurrency: 2 }, async (t) => {
  const frozen = t.test("frozen", async (t) => {
    const server = await serverFor(t);
    const { socket, move } = await timedMatch(server);
    server.child.kill("SIGSTOP");
    await sleep(MAIN_S * 1000 + 1000);
    const reply = move();
    server.child.kill("SIGCONT");
    assert.equal((await reply).error, undefined);
    assert.ok((await socket.take({ type: "clocks" })).times.black.main_ms > 0);
  });
  const unwritable = t.test("unable to write", async (t) => {
    const server = await serverFor(t);
    const { move } = await timedMatch(server);
    const limitFiles = (size) =>
      execFileSync("prlimit", [`--pid=${server.child.pid}`, `--fsize=${size}:`]);
    limitFiles(1);
    await sleep(MAIN_S * 1000 + 1000);
    assert.equal((await move()).error.code, "storage_failed");
    limitFiles("unlimited");
    assert.equal((await move()).error, undefined);
  });
  await Promise.all([frozen, unwritable]);
});

test(
  "when syncs fail, a command is refused for good or said to be in doubt",
  { skip: isSanitized },
  async (t) => {
    const fault = join(scratchDirectory(), "fault");
    const LD_PRELOAD = join(dirname(binary), "tests/libfailing_sync.so");
    const server = await serverFor(t, { env: { LD_PRELOAD, GRIDHALL_TEST_FAULT: fault } });
    const ann = await server.guest();
    const world = `/worlds/${(await ann.post("/worlds")).id}`;
    const say = () =>
      ann.request("POST", `${world}/chat`, { text: "once" }, { "idempotency-key": "k" });

    writeFileSync(fault, "");
    assert.equal((await say()).body.code, "outcome_unknown");
    assert.equal((await ann.request("POST", `${world}/delete`, {})).body.code, "outcome_unknown");
    await server.kill();
    rmSync(fault);
    await server.start();
    assert.equal((await say()).body.chat.length, 1);
  },
);

test("publishing and rematches are whole after a kill at any moment", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const { rows, entries } = await ann.post("/crossword/generate", { length: 8, width: 3 });
  for (let round = 0; round < (isSanitized ? 3 : 30); round++) {
    const draft = await ann.post("/drafts", { rows, entries });
    const match = `/matches/${(await ann.post("/matches", { opponent: "self" })).id}`;
    await ann.post(`${match}/abort`);
    const requests = Promise.allSettled([
      ann.post("/crosswords/publish", { draft: draft.id }),
      ann.post(`${match}/rematch`),
    ]);
    await sleep(Math.random() * 8);
    await server.crashAndRestart();
    await requests;
    const { items } = await ann.get("/crosswords?scope=mine");
    const known = async () =>
      (await ann.get(`/drafts/${draft.id}`)).published.map(({ id }) => id).join();
    await eventually(async () => (await known()) === items.map(({ id }) => id).join());
    for (const { id } of items) await ann.post(`/crosswords/${id}/delete`);
    const { next } = await ann.get(match);
    if (next) await ann.get(`/matches/${next}`);
  }
});

test("the files are private, and hold nothing of a deleted account", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest("Annabel Lee"), await server.guest()];
  await ann.post("/account", { login: "annabel", password: "long enough" });
  const { token } = await ann.post("/tokens", { name: "bot" }, { "idempotency-key": "k" });
  for (const owner of [ann, bob]) {
    const { id } = await owner.post("/worlds");
    // Enough for a snapshot.
    for (let i = 0; i < 130; i++) await ann.post(`/worlds/${id}/chat`, { text: "by the sea" });
  }
  await server.stop();
  await server.start();
  const files = () => readdirSync(server.data).map((name) => join(server.data, name));
  const stored = () =>
    files()
      .map((path) => readFileSync(path, "latin1"))
      .join();
  assert.ok(!stored().includes(token));
  await ann.post("/account/delete", { password: "long enough" });
  assert.equal(/annabel|by the sea|argon2/i.exec(stored())?.[0], undefined);
  for (const path of files()) assert.equal(statSync(path).mode & 0o077, 0, path);
});

test("an interrupted backup leaves nothing under its name, and can be repeated", async (t) => {
  const server = await serverFor(t);
  const folder = scratchDirectory();
  const args = ["backup", "--data", server.data, join(folder, "copy.db")];
  assert.throws(() =>
    execFileSync("prlimit", ["--fsize=40000", "--core=0", binary, ...args], { stdio: "ignore" }),
  );
  assert.ok(!readdirSync(folder).includes("copy.db"));
  assert.equal(runCli(args).status, 0);
  assert.deepEqual(readdirSync(folder), ["copy.db"]);
});
