import assert from "node:assert/strict";
import test from "node:test";
import { adminOf, eventually, serverFor } from "../../support/server.mjs";
import { exportedCells, pictureAfter } from "./cells.mjs";

const row = (length, y) => Array.from({ length }, (_, x) => [x, y]);

test("taking things back", async (t) => {
  const server = await serverFor(t);
  const [ann, bob, eve] = await Promise.all(["Ann", "Bob", "Eve"].map((it) => server.guest(it)));
  const create = async (args) => `/worlds/${(await ann.post("/worlds", args)).id}`;
  const listed = async (path) =>
    (await ann.get(`${path}/history`)).contributors.map(({ name, edits }) => `${name} ${edits}`);

  await t.test("undo takes back one's own edits, newest first, and nobody else's", async () => {
    const path = await create({ pattern: "2o$2o!" });
    const start = await exportedCells(ann, path);
    await bob.refused(`${path}/undo`, {}, 409, "nothing_to_undo");
    await bob.post(`${path}/erase`, { x: 0, y: 0, width: 2, height: 2 });
    const { seq } = await bob.post(`${path}/edit`, { set: row(30000, 5) });
    const drawn = await eve.post(`${path}/edit`, { set: [[7, 5]] });
    await bob.refused(`${path}/undo`, { seq: drawn.seq }, 409, "nothing_to_undo");

    const { reply: first } = await bob.post(`${path}/undo`);
    assert.deepEqual([first.undone_seq, first.may_undo_more], [seq, true]);
    assert.deepEqual(await exportedCells(ann, path), ["7,5,1"]);
    await server.crashAndRestart();
    assert.equal((await bob.post(`${path}/undo`)).reply.may_undo_more, false);
    assert.deepEqual(await exportedCells(ann, path), [...start, "7,5,1"]);
    await bob.refused(`${path}/undo`, {}, 409, "nothing_to_undo");
    assert.deepEqual(await listed(path), ["Eve 1"]);

    await ann.post(`${path}/clear`);
    await ann.post(`${path}/undo`);
    await ann.post(`${path}/remove_edits`, { player: eve.player.id });
    assert.deepEqual(await exportedCells(ann, path), start);
  });

  await t.test("an undone edit has no consequences, however far the world has run", async () => {
    const [path, untouched] = [
      await create({ preset: "acorn" }),
      await create({ preset: "acorn" }),
    ];
    const { seq } = await bob.post(`${path}/stamp`, { pattern: "3o!", x: 2, y: 4 });
    for (const each of [path, untouched]) {
      await ann.post(`${each}/step`, { generations: 100 });
      await bob.post(`${each}/stamp`, { pattern: "2o$2o!", x: 0, y: 0 });
      await ann.post(`${each}/step`, { generations: 100 });
    }
    assert.notDeepEqual(await exportedCells(ann, path), await exportedCells(ann, untouched));
    await bob.post(`${path}/undo`, { seq });
    for (const query of ["", "generation=50", "generation=150"])
      assert.deepEqual(
        await exportedCells(ann, path, query),
        await exportedCells(ann, untouched, query),
      );
  });

  await t.test("a long edit keeps every cell's place and state through a crash", async () => {
    const path = await create({ rule: "345/2/4" });
    const far = String(2n ** 62n - 1n);
    await bob.post(`${path}/edit`, {
      set: [...row(2000, -3), [far, `-${far}`], [`-${far}`, far]],
      state: 3,
    });
    await bob.post(`${path}/edit`, { clear: row(1999, -3) });
    await server.crashAndRestart();
    const { population, bounds } = await ann.get(path);
    assert.deepEqual([population, bounds.left, bounds.bottom], ["3", `-${far}`, far]);
    assert.deepEqual(await exportedCells(ann, path, "x=0&y=-9&width=3000&height=9"), ["1999,-3,3"]);
  });

  await t.test("the fate is dated from the last real change, whatever was taken back", async () => {
    const rewrites = {
      jump: (path) => ann.post(`${path}/jump`, { generation: 600 }),
      rollback: (path) => ann.post(`${path}/rollback`, { generation: 600 }),
      removal: (path) => ann.post(`${path}/remove_edits`, { player: eve.player.id }),
      undo: (path) => eve.post(`${path}/undo`),
    };
    for (const [name, rewrite] of Object.entries(rewrites)) {
      const path = await create({ preset: "diehard" });
      await ann.post(`${path}/step`, { generations: 1000 });
      await eve.post(`${path}/edit`, { set: row(3, 40) });
      await rewrite(path);
      const { fate } = await eventually(() =>
        ann.get(path).then((it) => !it.jump && it.fate && it),
      );
      assert.deepEqual(fate, { kind: "died", period: 1, generation: "130", exact: true }, name);
    }
    const path = await create({ preset: "diehard" });
    await ann.post(`${path}/step`, { generations: 500 });
    await ann.post(`${path}/stamp`, { pattern: "2o$2o!", x: 0, y: 0 });
    await ann.post(`${path}/step`, { generations: 500 });
    const { fate } = await ann.post(`${path}/rollback`, { generation: 600 });
    assert.deepEqual(fate, { kind: "still", period: 1, generation: "500", exact: true });
  });

  await t.test("edits that were rolled back are not listed, and cannot be removed", async () => {
    const path = await create({});
    await bob.post(`${path}/edit`, { set: row(3, 0) });
    await ann.post(`${path}/step`, { generations: 10 });
    await bob.post(`${path}/edit`, { set: row(3, 9) });
    await eve.post(`${path}/edit`, { set: row(3, 20) });
    await ann.post(`${path}/rollback`, { generation: 5 });
    assert.deepEqual(await listed(path), ["Bob 1"]);
    assert.equal((await ann.get(`${path}/history`)).awaiting_owner.visitors, 1);
    await ann.refused(`${path}/remove_edits`, { player: eve.player.id }, 409, "no_edits");
  });

  await t.test("on The commons an admin does what an owner would", async () => {
    const admin = await adminOf(server);
    const { id } = await eventually(async () => (await ann.get("/worlds?scope=public")).items[0]);
    const path = `/worlds/${id}`;
    await admin.post("/admin/rooms/pause", { room: id });
    const before = await exportedCells(ann, path);
    await eve.post(`${path}/edit`, { set: row(90, 55) });
    await admin.post(`${path}/remove_edits`, { player: eve.player.id });
    assert.deepEqual(await exportedCells(ann, path), before);
    await ann.refused(`${path}/run`, {}, 403);
    await admin.post("/admin/rooms/run", { room: id });
    assert.equal((await ann.get(path)).running, true);
  });

  await t.test("an admin stops anyone's jump", async () => {
    const path = await create({ rule: "B34/S34:T128,128", soup: { seed: 1 } });
    await ann.post(`${path}/jump`, { generation: 1e15 });
    await (await adminOf(server)).post("/admin/rooms/cancel", { room: path.split("/")[2] });
    assert.equal((await ann.get(path)).jump_failure, "cancelled");
  });

  await t.test("a preview can be downloaded, under the world's name", async () => {
    const path = await create({ pattern: "2o$2o!", name: "Ann's a/b" });
    const wanted = await exportedCells(ann, path);
    await eve.post(`${path}/edit`, { set: row(3, 20) });
    const without = `without=${eve.player.id}`;
    assert.deepEqual(await exportedCells(ann, path, without), wanted);
    assert.equal((await bob.request("GET", `${path}/export?${without}`)).status, 403);
    const { headers } = await ann.request("GET", `${path}/export?format=mc`);
    assert.match(decodeURIComponent(headers.get("content-disposition")), /Ann's a_b\.mc/);
  });

  await t.test("a frame of the past tells the rule and the bounds of its time", async () => {
    const path = await create({ pattern: "2o$2o!" });
    const { seq } = await ann.post(`${path}/step`);
    await ann.post(`${path}/rule`, { rule: "B2/S34H:T40,30" });
    await ann.post(`${path}/edit`, { set: [[9, 9]] });
    const query = `x=0&y=0&width=9&height=9&seq=${seq}&describe=1`;
    const frame = await (await fetch(`${server.url}/api/v1${path}/frame?${query}`)).arrayBuffer();
    const { rule, neighbourhood, space, bounds } = pictureAfter([frame]).description;
    assert.deepEqual(
      [rule, neighbourhood, space.kind, bounds.right],
      ["B3/S23", "moore", "unbounded", "1"],
    );
  });
});
