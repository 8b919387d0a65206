import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gif, png } from "../../support/pictures.mjs";
import { played, points } from "../../support/played-match.mjs";
import { eventually, metricsOf, Server, serverFor } from "../../support/server.mjs";

const [GROUND, LIVE] = ["101315", "68e8d2"];
const [BLACK, WHITE, MARK] = ["1c1e20", "fbfbf9", "d92d20"];
const SQUARE = "pixel_width=64&pixel_height=64";

const server = new Server();
let ann;
before(async () => (ann = await (await server.start()).guest("Ann")));
after(() => server.stop());

const range = (count) => Array.from({ length: count }, (_, i) => i);

/** The live cells in a picture of 8×8, as "x,y". */
const cellsOf = ({ at }) =>
  range(64)
    .map((i) => [i % 8, i >> 3])
    .filter(([x, y]) => at(x * 8 + 3, y * 8 + 3) === LIVE)
    .join(" ");

const coloursOf = ({ data }) =>
  new Set(range(data.length / 4).map((i) => data.toString("hex", i * 4, i * 4 + 3)));

async function worldOf(cells, terms = {}) {
  const { id } = await ann.post("/worlds", terms);
  await ann.post(`/worlds/${id}/edit`, { set: cells });
  return `/worlds/${id}`;
}

const cells = (text) => text.split(" ").map((cell) => cell.split(",").map(Number));
const GLIDER = "1,0 2,1 0,2 1,2 2,2";
const MOVED_GLIDER = "2,1 3,2 1,3 2,3 3,3";

test("a world's PNG and GIF show its cells, now and in the past, and change nothing", async () => {
  const world = await worldOf(cells(GLIDER));
  const part = `${world}/picture?${SQUARE}&x=0&y=0&width=8&height=8`;
  assert.equal(cellsOf(await png(server.nobody, part)), GLIDER);
  const frames = await gif(server.nobody, `${part}&frames=2&stride=4&frame_ms=150`);
  assert.deepEqual(frames.map(cellsOf), [GLIDER, MOVED_GLIDER]);
  assert.deepEqual([frames[0].ms, frames[1].ms], [150, 150]);
  assert.equal((await ann.get(world)).generation, "0");

  await ann.post(`${world}/step`, { generations: 4 });
  assert.equal(cellsOf(await png(ann, part)), MOVED_GLIDER);
  assert.equal(cellsOf(await png(ann, `${part}&generation=0`)), GLIDER);
  const again = await gif(ann, `${part}&generation=0&frames=5`);
  assert.deepEqual([again[0], again[4]].map(cellsOf), [GLIDER, MOVED_GLIDER]);
  assert.equal((await ann.request("GET", `${part}&generation=5`)).body.field, "generation");

  const usual = await png(ann, `${world}/picture`);
  assert.deepEqual([usual.width, usual.height], [1200, 630]);
  for (const frame of await gif(ann, `${world}/picture?${SQUARE}&frames=3&stride=40`))
    assert.ok(coloursOf(frame).has(LIVE), "the view must hold the glider to the end");
});

test("empty, far-flung, bounded and many-coloured worlds are drawn", async () => {
  const { id } = await ann.post("/worlds");
  const still = await gif(ann, `/worlds/${id}/picture?${SQUARE}&frames=2`);
  assert.deepEqual([...coloursOf(still[1])], [GROUND]);

  const far = 2n ** 62n - 1n;
  for (const rule of ["B3/S23", "B2/S34H"]) {
    const corners = [-far, far].map((at) => [`${at}`, `${at}`]);
    const vast = await png(ann, `${await worldOf(corners, { rule })}/picture?${SQUARE}`);
    assert.equal(coloursOf(vast).size, 2, rule);
  }

  const torus = await worldOf(cells("-4,-4 3,3"), { rule: "B3/S23:T8,8" });
  assert.equal(cellsOf(await png(ann, `${torus}/picture?${SQUARE}`)), "0,0 7,7");

  const states = range(255).map((i) => [i % 16, i >> 4, i + 1]);
  const path = `${await worldOf(states, { rule: "B2/S/C256" })}/picture?${SQUARE}`;
  const [picture, [frame]] = [await png(ann, path), await gif(ann, `${path}&frames=1`)];
  assert.ok(coloursOf(picture).size > 200);
  assert.ok(picture.data.equals(frame.data));
});

test("a match's GIF plays it move by move, and its PNG shows any position", async () => {
  const moves = points("h8 a1 i8 a2 j8 a3 k8 a4 l8");
  const { id } = await played(server, moves);
  // The lines are then 20 pixels apart, and a stone's middle may bear a mark.
  const path = `/matches/${id}/picture?pixel_width=330&pixel_height=330`;
  const near = ({ at }, point, aside = 5) =>
    at(25 + 20 * (point.charCodeAt(0) - 97) + aside, 25 + 20 * (15 - point.slice(1)));
  const stonesOf = (image) =>
    moves.filter((point, i) => near(image, point) === (i % 2 ? WHITE : BLACK));
  const frames = await gif(server.nobody, path);
  assert.deepEqual(
    frames.map(stonesOf),
    range(10).map((count) => moves.slice(0, count)),
  );
  assert.deepEqual([frames[8].ms, frames[9].ms], [700, 3000]);
  assert.deepEqual([near(frames[3], "i8", 0), near(frames[4], "i8", 0)], [MARK, BLACK]);
  assert.ok((await png(ann, path)).data.equals(frames[9].data));
  assert.ok((await png(ann, `${path}&moves=4`)).data.equals(frames[4].data));
  assert.ok(!(await png(ann, `${path}&numbers=true`)).data.equals(frames[9].data));
  assert.equal((await ann.request("GET", `${path}&moves=10`)).body.field, "moves");

  const largest = await ann.post("/matches", { opponent: "self", rule: "freestyle", size: 20 });
  for (const size of [SQUARE, "pixel_height=400"])
    assert.ok(coloursOf(await png(ann, `/matches/${largest.id}/picture?${size}`)).size > 1);
});

test("a picture keeps to its budget, and stops when its caller goes", async (t) => {
  const hasty = await serverFor(t, { flags: ["--picture-ms", 1] });
  const film = "picture?format=gif&frames=1000";
  const { id } = await (await hasty.guest("Bo")).post("/worlds", { soup: {} });
  for (const [query, cause] of [
    ["", "pixels"],
    ["&pixel_width=300&pixel_height=300", "time"],
  ]) {
    const { body } = await hasty.nobody.request("GET", `/worlds/${id}/${film}${query}`);
    assert.deepEqual([body.status, body.code, body.facts.cause], [422, "picture_too_large", cause]);
  }

  // Left alone, this would run for ten minutes.
  const patient = await serverFor(t, { flags: ["--picture-ms", 600000] });
  const bo = await patient.guest("Bo");
  const endless = await bo.post("/worlds", { soup: {}, rule: "B1357/S02468:T509,503" });
  async function usedSeconds() {
    const metrics = await Promise.all((patient.nodes ?? [patient]).map(metricsOf));
    return metrics.reduce((sum, each) => sum + each.process_cpu_seconds_total, 0);
  }
  const [start, leaving] = [await usedSeconds(), new AbortController()];
  const url = `${patient.url}/api/v1/worlds/${endless.id}/${film}&${SQUARE}&stride=1000000000`;
  const asked = fetch(url, leaving);
  await eventually(async () => (await usedSeconds()) > start + 0.2);
  assert.equal((await bo.post(`/worlds/${endless.id}/step`)).generation, "1");
  leaving.abort();
  await assert.rejects(asked, { name: "AbortError" });
  await eventually(async () => {
    const earlier = await usedSeconds();
    await sleep(500);
    return (await usedSeconds()) - earlier < 0.05;
  });
});
