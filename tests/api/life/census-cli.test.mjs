// `gridhall life identify` and `gridhall life census`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../../support/server.mjs";

function life(args, input) {
  const result = runCli(["life", ...args], input);
  assert.equal(result.stderr, "");
  assert.equal(result.status, 0);
  return JSON.parse(result.stdout);
}

test("identify prints the kind, period, displacement, code and name", () => {
  assert.deepEqual(life(["identify", "-"], "bo2bo$o$o3bo$4o!"), {
    kind: "spaceship",
    period: 4,
    dx: -2,
    dy: 0,
    apgcode: "xq4_6frc",
    name: "lightweight spaceship",
    name_zh: "轻型飞船",
    generations: 0,
    rule: "B3/S23",
  });
  const elsewhere = life(["identify", "-", "--rule", "B36/S23"], "bo$2bo$3o!");
  assert.deepEqual([elsewhere.apgcode, elsewhere.name], ["xq4_153", null]);
  const marked = life(["identify", "-"], "x = 3, y = 3, rule = LifeHistory\n.AB$2BC$3A!");
  assert.deepEqual([marked.kind, marked.name], ["spaceship", "glider"]);
  const early = life(["identify", "-", "--generations", "100"], "6bo$2o$bo3b3o!");
  assert.deepEqual([early.kind, early.period, early.generations], ["unknown", 0, 100]);
});

test("a file's census is of what it settles into", () => {
  const { objects, settled } = life(["census", "-"], "ob2o$3o$bo!");
  assert.deepEqual([objects, settled], [{ xs4_33: 3, xq4_153: 2, xs6_356: 1 }, true]);
  const early = life(["census", "-", "--generations", "60"], "b2o$2o$bo!");
  assert.deepEqual([early.objects, early.settled], [{ PATHOLOGICAL: 1 }, false]);
});

test("a seed gives the same census on any number of threads, and each find its soup", () => {
  const soups = ["census", "--soups", "300", "--details"];
  const census = life(soups);
  assert.equal(census.soups, 300);
  assert.deepEqual(life([...soups, "--seed", census.seed, "--threads", "3"]), census);
  assert.notDeepEqual(life([...soups, "--seed", "other"]).objects, census.objects);
  const rarest = census.details.at(-1);
  assert.ok(life(["census", "-"], rarest.soup).objects[rarest.apgcode], census.seed);
});

test("what has no census is refused with its cause", () => {
  for (const [args, status, message] of [
    [["--soups", "1", "--rule", "B013/S2"], 1, /B013\/S2, as it has B0/],
    [["--soups", "1", "--rule", "345/2/4"], 1, /more than two states/],
    [["--soups", "1", "--rule", "R2,C0,M1,S5..9,B7..8,NM"], 1, /Larger than Life/],
    [["-", "--rule", "WireWorld"], 1, /WireWorld.*rule table/],
    [[], 2, /either a FILE or --soups/],
    [["-", "--soups", "1"], 2, /either a FILE or --soups/],
  ]) {
    const result = runCli(["life", "census", ...args], "o!");
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
});
