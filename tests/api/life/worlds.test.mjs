import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";
import { exportedCells } from "./cells.mjs";

test("edits, stamps and steps survive a crash", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const path = `/worlds/${(await ann.post("/worlds", { pattern: "3o!" })).id}`;
  await ann.post(`${path}/edit`, { set: [[3, 0]] });
  await ann.post(`${path}/step`, { generations: 2 });
  await ann.post(`${path}/stamp`, { pattern: "2o$2o!", x: 8, y: "-1" });
  await server.crashAndRestart();
  const { generation, population } = await ann.get(path);
  assert.deepEqual([generation, population], ["2", "10"]);
  assert.match(await ann.get(`${path}/export?format=rle`), /\nb2o5b2o\$o2bo4b2o\$b2o!/);
});

test("the first start makes one running world, which sends frames", async (t) => {
  const server = await serverFor(t);
  await eventually(async () => (await server.nobody.get("/worlds")).items.length);
  await server.crashAndRestart();
  const { items } = await server.nobody.get("/worlds");
  assert.equal(items.length, 1);
  const socket = await Socket.open(server.nobody);
  socket.send({ op: "watch", room: items[0].id, x: -64, y: -64, width: 128, height: 128 });
  await eventually(() => socket.frames.length > 3);
});

test("a running world resumes after a crash, no earlier than its last command", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const path = `/worlds/${(await ann.post("/worlds", { preset: "glider", running: true, speed: 1000 })).id}`;
  await eventually(async () => (await ann.get(path)).generation > 50);
  await ann.post(`${path}/rule`, { rule: "b36/s23" });
  await ann.post(`${path}/stamp`, { pattern: "2o$2o!", x: -20, y: 0 });
  const stamped = (await ann.get(`${path}/events`)).events.at(-1);
  await server.crashAndRestart();
  const view = await ann.get(path);
  assert.deepEqual([view.running, view.rule, view.population], [true, "B36/S23", "9"]);
  assert.ok(BigInt(view.generation) >= BigInt(stamped.generation));
  await eventually(async () => (await ann.get(path)).generation !== view.generation);
});

test("worlds", async (t) => {
  const server = await serverFor(t, {
    flags: ["--rate-limits", "on", "--edited-cells-per-minute", 10],
  });
  const [ann, bob] = [await server.guest(), await server.guest()];
  const create = async (args) => `/worlds/${(await ann.post("/worlds", args)).id}`;

  await t.test("start from a soup, a preset or a file's bytes", async () => {
    const soup = (seed) => create({ soup: { density: 0.2, seed, width: 100, height: 50 } });
    const [first, again, other] = await Promise.all(
      [5, 5, 6].map(async (it) => exportedCells(ann, await soup(it))),
    );
    assert.deepEqual(first, again);
    assert.notDeepEqual(first, other);
    assert.ok(Math.abs(first.length - 1000) < 100);
    const pattern_base64 = gzipSync(Buffer.from("#C caf\xe9\r\nbo$2bo$3o!", "latin1")).toString(
      "base64",
    );
    const zipped = await exportedCells(ann, await create({ pattern_base64 }));
    assert.deepEqual(zipped, await exportedCells(ann, await create({ preset: "glider" })));
    const [listed] = (await ann.get("/worlds?scope=mine")).items;
    assert.deepEqual(listed.thumbnail, { width: 3, height: 3, bits: "4gE=" });
  });

  await t.test("name the field at fault", async () => {
    const path = await create({ rule: "B3/S23:T8,8" });
    for (const [route, args, field] of [
      ["/worlds", { preset: "unicorn" }, "preset"],
      ["/worlds", { pattern: "o!", soup: {} }, "soup"],
      ["/worlds", { pattern_base64: "*" }, "pattern_base64"],
      ["/worlds", { soup: { density: 35 } }, "soup.density"],
      ["/life/evolve", { pattern: "o!", rule: "NoSuchRule" }, "rule"],
      [`${path}/rule`, { rule: "B9/S" }, "rule"],
      [`${path}/edit`, { set: [[4, 0]] }, "set"],
      [`${path}/edit`, { set: [[0, 0]], state: 2 }, "state"],
      [`${path}/stamp`, { pattern: "x = 1, y = 1\n3?o!", x: 0, y: 0 }, "pattern"],
    ])
      assert.equal((await ann.refused(route, args, 422)).field, field);
    assert.equal((await ann.get(path)).seq, 2);
  });

  await t.test("keep clearing and the rule for the owner", async () => {
    const path = await create({ preset: "block" });
    await bob.refused(`${path}/pace`, { speed: 5 }, 403);
    await ann.post(`${path}/grant`, { player: bob.player.id, role: "editor" });
    assert.equal((await bob.post(`${path}/pace`, { speed: 5 })).speed, 5);
    await bob.refused(`${path}/clear`, {}, 403);
    await bob.refused(`${path}/rule`, { rule: "B2/S" }, 403);
    await bob.refused(`${path}/erase`, { x: -500, y: -500, width: 1000, height: 1000 }, 403);
    await ann.post(`${path}/grant`, { player: bob.player.id, role: "viewer" });
    await bob.refused(`${path}/edit`, { set: [[9, 9]] }, 403);
    assert.equal((await ann.post(`${path}/clear`)).population, "0");
  });

  await t.test("give visitors a budget of cells if they are public", async () => {
    const [open, unlisted] = [await create({ visibility: "public" }), await create({})];
    const line = (cells) => ({ pattern: `${cells}o!`, x: 0, y: 0 });
    await bob.refused(`${open}/stamp`, line(11), 413, "edit_too_large");
    await bob.post(`${open}/stamp`, line(10));
    await bob.refused(`${open}/stamp`, line(10), 429);
    assert.equal((await bob.post(`${unlisted}/stamp`, line(300))).population, "300");
    assert.equal((await ann.post(`${open}/stamp`, line(300))).population, "300");
  });

  await t.test("need not exist for a pattern to evolve", async () => {
    const evolve = (args) => server.nobody.post("/life/evolve", args);
    const hive = await evolve({ pattern: "4o!", generations: 2 });
    assert.deepEqual([hive.population, hive.width, hive.height, hive.period], ["6", "4", "3", 1]);
    assert.match(hive.pattern, /b2o\$o2bo\$b2o!/);
    const far = await evolve({ preset: "glider", generations: String(2n ** 60n), format: "mc" });
    assert.deepEqual([far.bounds.left, far.period], [String(2n ** 58n), null]);
    assert.equal((await evolve({ pattern: far.pattern, generations: 0 })).population, "5");
  });
});
