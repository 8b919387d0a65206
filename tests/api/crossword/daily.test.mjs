// What depends on the clock is in tests/server/crossword/daily_test.c.
import assert from "node:assert/strict";
import test from "node:test";
import { accountOf, managedBy, PASSWORD } from "../../support/accounts.mjs";
import { answersTo } from "../../support/dailies.mjs";
import { adminOf, Caller, serverFor } from "../../support/server.mjs";

test("the records of the daily puzzle", async (t) => {
  const server = await serverFor(t);
  const date = new Date().toISOString().slice(0, 10);
  const cells = await answersTo(server, { date });
  const [{ x, y }] = cells;
  const school = await accountOf(server, "School");

  const open = async (caller) =>
    `/crosswords/${(await caller.post("/crosswords/daily", { date })).id}`;
  const solve = async (caller) => caller.post(`${await open(caller)}/write`, { cells });
  const recordOf = async (caller) => (await caller.get("/dailies")).days[0];
  const fastest = async () =>
    (await server.nobody.get(`/dailies/fastest?date=${date}`)).items.map((it) => it.player.name);
  async function listed(name) {
    const caller = await managedBy(school, name);
    await caller.post("/dailies/listing", { listed: true });
    return caller;
  }

  await t.test("an aid keeps a solve off the list, wherever it was had", async () => {
    const source = (path) => ({ source: path.split("/")[2] });
    const cases = [
      [["check"], (it, path) => it.post(`${path}/check`, { scope: "puzzle" })],
      [["reveal"], (it, path) => it.post(`${path}/reveal`, { scope: "cell", x, y })],
      [["company"], (_, path) => school.post(`${path}/write`, { cells: [cells[0]] })],
      [["check", "company"], (_, path) => school.post(`${path}/check`, { scope: "puzzle" })],
      [["second_copy"], (it, path) => it.post("/crosswords/copy", source(path))],
      [["second_copy"], (it, path) => it.post(`${path}/delete`)],
      [["company"], async (it) => it.post(`${await open(school)}/write`, { cells: [cells[0]] })],
    ];
    for (const [i, [aids, getAid]] of cases.entries()) {
      const caller = await listed(`Aided ${i}`);
      await getAid(caller, await open(caller));
      await solve(caller);
      const record = await recordOf(caller);
      assert.deepEqual(record.aids, aids, `case ${i}`);
      assert.equal(record.solve.in_streak, aids[0] !== "reveal", `case ${i}`);
      assert.equal([...record.solve.tiles].indexOf("🟨"), aids[0] === "reveal" ? x : -1);
    }
    assert.deepEqual(await fastest(), []);
  });

  await t.test("friends share a solve, but not another's reveal", async () => {
    for (const [last, args, streak] of [
      ["write", { cells }, 1],
      ["reveal", { scope: "puzzle" }, 0],
    ]) {
      const [host, friend] = [await server.guest(), await server.guest()];
      const path = await open(host);
      await friend.post(`${path}/write`, { cells: [cells[0]] });
      await host.post(`${path}/${last}`, args);
      assert.equal((await host.get("/dailies")).streak.current, streak);
      if (!streak) await solve(friend);
      assert.equal((await friend.get("/dailies")).streak.current, 1);
    }
  });

  await t.test("a guest's record follows a sign-in, with what they learnt", async () => {
    const signIn = (guest, login) => guest.post("/sessions", { login, password: PASSWORD });
    const [honest, sly] = [await server.guest(), await server.guest()];
    await solve(honest);
    await honest.refused("/dailies/listing", { listed: true }, 403, "needs_account");
    await accountOf(server, "Ann");
    const ann = new Caller(server, await signIn(honest, "Ann"));
    assert.deepEqual((await recordOf(ann)).aids, []);
    assert.deepEqual(await fastest(), [], "nobody is listed unasked");
    await ann.post("/dailies/listing", { listed: true });
    assert.deepEqual(await fastest(), ["Ann"]);
    await ann.post("/account/delete", { password: PASSWORD });
    assert.deepEqual(await fastest(), []);

    await open(sly);
    const bob = await accountOf(server, "Bob");
    await solve(bob);
    await signIn(sly, "Bob");
    assert.deepEqual((await recordOf(bob)).aids, ["second_copy"]);
  });

  await t.test(
    "the first solve stands, and is listed while its player wishes and may",
    async () => {
      const cat = await listed("Cat");
      const { id } = await solve(cat);
      const first = await recordOf(cat);
      const copy = await cat.post("/crosswords/copy", { source: id });
      await cat.post(`/crosswords/${copy.id}/reveal`, { scope: "puzzle" });
      await cat.post(`/crosswords/${id}/delete`);
      assert.deepEqual(await recordOf(cat), first);
      assert.deepEqual((await cat.get("/dailies?language=zh")).days, []);
      for (const wish of [false, true]) {
        await cat.post("/dailies/listing", { listed: wish });
        assert.deepEqual(await fastest(), wish ? ["Cat"] : []);
      }
      await (await adminOf(server)).post("/admin/bans", { player: cat.player.id });
      assert.deepEqual(await fastest(), []);
    },
  );
});
