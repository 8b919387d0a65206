// What is in a world or a file, a world's fate although ships escape, and its rare finds.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, serverFor } from "../../support/server.mjs";

const GLIDER = "bo$2bo$3o!";
/** In two generations it is a pentadecathlon. */
const ROW_OF_TEN = "10o!";
const PENTADECATHLON = "xp15_4r4z4r4";

test("the census", async (t) => {
  const server = await serverFor(t, { flags: ["--step-ms", "60000"] });
  const ann = await server.guest();
  const create = async (terms) => `/worlds/${(await ann.post("/worlds", terms)).id}`;
  const refusal = async (...request) => (await ann.request(...request)).body;

  await t.test("a file is identified, and counted once it has settled", async () => {
    const gun = await server.nobody.post("/life/identify", { preset: "gosper-glider-gun" });
    assert.deepEqual([gun.kind, gun.period, gun.name], ["gun", 30, "Gosper glider gun"]);
    const census = await server.nobody.post("/life/census", { preset: "b-heptomino" });
    assert.deepEqual(census.objects, { xs4_33: 3, xq4_153: 2, xs6_356: 1 });
    const [block] = census.details;
    assert.deepEqual([block.name, block.pattern, block.places.length], ["block", "2o$2o!\n", 3]);
    assert.ok(Math.abs(block.one_in - 3.24) < 0.02);
  });

  await t.test("every pattern of the library is what the library says", async () => {
    const kinds = { still: "still_life", oscillator: "oscillator", spaceship: "spaceship" };
    for (const { id, kind, period } of (await ann.get("/life/patterns")).items) {
      if (!kinds[kind] && kind !== "gun") continue;
      const found = await ann.post("/life/identify", { preset: id });
      assert.deepEqual([found.kind, found.period], [kinds[kind] ?? kind, period], id);
    }
  });

  await t.test("a selection is judged by itself, now or in the past", async () => {
    const path = await create({ pattern: `#CXRLE Pos=0,0\nx = 3, y = 3\n${GLIDER}` });
    await ann.post(`${path}/stamp`, { pattern: "3o!", x: -20, y: 0 });
    await ann.post(`${path}/step`, { generations: 40 });
    const ship = await ann.get(`${path}/identify?x=8&y=8&width=9&height=9`);
    assert.deepEqual([ship.name, ship.dx, ship.dy], ["glider", 1, 1]);
    assert.equal((await ann.get(`${path}/identify`)).kind, "unknown");
    const past = await ann.get(`${path}/census?x=-5&y=-5&width=10&height=10&generation=4`);
    assert.deepEqual(past.details[0].places, [{ x: "1", y: "1", width: 3, height: 3 }]);
    assert.deepEqual([past.objects, past.generation], [{ xq4_153: 1 }, "4"]);
    assert.equal((await refusal("GET", `${path}/census?x=1`)).field, "y");
  });

  await t.test("a world that has not settled tells the objects that stand clear", async () => {
    const path = await create({ preset: "r-pentomino" });
    await ann.post(`${path}/stamp`, { pattern: "2o$2o!", x: -300, y: 0 });
    const { objects, settled, restless_cells } = await ann.get(`${path}/census`);
    assert.deepEqual([objects, settled, restless_cells], [{ xs4_33: 1 }, false, 5]);
  });

  await t.test("other rules have their own rarity, or are refused by name", async () => {
    const { details } = await ann.post("/life/census", { pattern: GLIDER, rule: "B36/S23" });
    assert.ok(details[0].one_in === null || details[0].one_in > 3, "from a sample of soups");
    assert.equal(details[0].name, null);
    const path = await create({ pattern: "2A$2B!", rule: "/2/3" });
    const { code, facts, detail } = await refusal("GET", `${path}/census`);
    assert.deepEqual([code, facts], ["no_census", { cause: "states" }]);
    assert.match(detail, /\/2\/3/);
    assert.equal((await ann.get(`${path}/identify`)).kind, "spaceship");
  });

  await t.test("a search goes on where it stopped, and a find's soup makes it", async () => {
    const search = (terms) => ann.post("/life/soups", { seed: "s", budget_ms: 60000, ...terms });
    const [whole, early] = [await search({ soups: 60 }), await search({ soups: 25 })];
    const late = await search({ first: early.next, soups: 35 });
    assert.deepEqual([whole.soups, late.next], [60, 60]);
    for (const [code, count] of Object.entries(whole.objects))
      assert.equal((early.objects[code] ?? 0) + (late.objects[code] ?? 0), count, code);
    const rarest = whole.details.at(-1);
    const path = await create({ pattern: rarest.soup });
    await ann.post(`${path}/step`, { generations: 30000 });
    assert.ok((await ann.get(`${path}/census`)).objects[rarest.apgcode]);
    assert.ok((await search({ budget_ms: 1 })).soups >= 1);
    assert.equal((await refusal("POST", "/life/soups", { rule: "B0/S" })).field, "rule");
  });

  await t.test("every soup on the plane has settled after 30,000 generations", async () => {
    const kinds = [];
    for (let seed = 1; seed <= 20; seed++) {
      const path = await create({ soup: { seed, width: 16, height: 16, density: 0.5 } });
      kinds.push((await ann.post(`${path}/step`, { generations: 30000 })).fate?.kind);
    }
    assert.ok(kinds.every(Boolean) && kinds.includes("settled"), kinds.join());
  });

  await t.test("a running world settles, and a glider that will hit unsettles it", async () => {
    const path = await create({ preset: "r-pentomino", running: true, speed: 100, stride: 2000 });
    await ann.post(`${path}/pause`);
    const { fate } = await ann.post(`${path}/step`, { generations: 2000 });
    assert.deepEqual([fate.kind, fate.period], ["settled", 4]);
    assert.ok(fate.exact ? fate.generation === "1103" : fate.generation > 1103);
    const [block] = (await ann.get(`${path}/census`)).details[0].places;
    const aim = { pattern: GLIDER, x: block.x - 5000, y: block.y - 5000 };
    assert.equal((await ann.post(`${path}/stamp`, aim)).fate, null);
    assert.equal((await ann.post(`${path}/step`, { generations: 100 })).fate, null);
    const running = await create({ preset: "glider", running: true });
    assert.equal((await eventually(async () => (await ann.get(running)).fate)).kind, "settled");
  });

  await t.test("a rare object is announced once, with its birth, unless it was drawn", async () => {
    const path = await create({ pattern: "2o$2o!" });
    await ann.post(`${path}/step`, { generations: 100 });
    await ann.post(`${path}/stamp`, { pattern: ROW_OF_TEN, x: 40, y: 0 });
    await ann.post(`${path}/step`, { generations: 1 });
    await ann.post(`${path}/stamp`, { pattern: "xq7_3nw17862z6952", x: 0, y: 500 });
    await ann.post(`${path}/step`, { generations: 1 });
    await ann.post(`${path}/stamp`, { pattern: "2o$2o!", x: -40, y: 0 });
    await ann.post(`${path}/step`, { generations: 500 });
    // The drawn loafer is the rarer, so it has been traced by the time that the other is.
    const find = await eventually(async () => (await ann.get(path)).finds[0]);
    assert.deepEqual(
      [find.apgcode, find.born, find.x, find.y],
      [PENTADECATHLON, "102", "40", "-2"],
    );
    assert.equal(find.replay, `life/${path.split("/")[2]}#x=44&y=0&scale=12&replay=102`);
    await ann.post(`${path}/step`, { generations: 500 });
    await server.crashAndRestart();
    const { finds, fate } = await ann.get(path);
    assert.deepEqual([finds, fate.kind], [[find], "settled"]);
    const { events } = await ann.get(`${path}/events`);
    assert.deepEqual(
      events.flatMap((event) => event.find ?? []),
      [find],
    );

    assert.equal((await ann.post(`${path}/rollback`, { generation: 300 })).finds.length, 1);
    assert.deepEqual((await ann.post(`${path}/rollback`, { generation: 50 })).finds, []);
  });
});
