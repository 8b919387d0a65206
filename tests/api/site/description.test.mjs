// The description serves a typed client, and the checks that every other test leans on can fail.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { checkAnswer, checkedMessage } from "../../support/description.mjs";
import { serverFor } from "../../support/server.mjs";

test("an answer that departs from the description is caught", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const view = await ann.request("POST", "/matches", {});
  const refusal = await ann.request("POST", "/matches", { size: 1 });
  const asText = { headers: new Headers({ "content-type": "text/csv" }), body: "a,b" };
  for (const [path, answer, complaint] of [
    ["/matches", { ...view, body: { ...view.body, seq: "1" } }, /seq must be integer/],
    ["/matches", { ...view, body: { ...view.body, odd: 1 } }, /not described: odd/],
    [
      "/matches",
      { ...view, body: { ...view.body, owner: { ...view.body.owner, odd: 1 } } },
      /owner.odd/,
    ],
    ["/matches", { ...view, status: 202 }, /not described as answering 202/],
    ["/matches", { ...view, ...asText }, /not described as giving text\/csv/],
    ["/matches/any/nothing", view, /is not described/],
    ["/matches", { ...refusal, body: { status: 422 } }, /required property 'code'/],
    ["/nothing", { ...refusal, ...asText }, /not described as giving text\/csv/],
  ]) {
    assert.throws(() => checkAnswer("POST", path, answer), complaint);
  }
});

test("an event, list item or message that departs from the description is caught", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const { id, seq } = await ann.post("/matches", { opponent: "self" });
  await ann.post(`/matches/${id}/move`, { point: "h8" });
  const path = `/matches/${id}/events?after=${seq}`;
  const page = await ann.request("GET", path);
  const [moved] = page.body.events;
  const asMessage = (event) => ({ op: "event", room: id, ...event });
  assert.equal(checkedMessage(asMessage(moved)).point, "h8");
  for (const [event, complaint] of [
    [{ ...moved, point: 112 }, /point must be string/],
    [{ ...moved, point: undefined }, /required property 'point'/],
    [{ ...moved, count: 1 }, /not described: .*count/],
    [{ ...moved, type: "flew" }, /"flew" is not described/],
  ]) {
    const body = { ...page.body, events: [event] };
    assert.throws(() => checkAnswer("GET", path, { ...page, body }), complaint);
    assert.throws(() => checkedMessage(asMessage(event)), complaint);
  }
  assert.throws(() => checkedMessage({ op: "shrug" }), /"shrug" is not described/);

  const list = await ann.request("GET", "/matches?scope=mine");
  const body = { ...list.body, items: [{ ...list.body.items[0], moves: 1 }] };
  assert.throws(() => checkAnswer("GET", "/matches", { ...list, body }), /moves must be array/);
});

test("a query parameter is marked as required if the server asks for it", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const { id } = await ann.post("/worlds");
  const { paths } = await ann.get("/openapi.json");
  const marked = paths["/worlds/{id}/frame"].get.parameters
    .filter((parameter) => parameter.in === "query" && parameter.required)
    .map(({ name }) => name);
  assert.deepEqual(marked, ["x", "y", "width", "height"]);
  const frame = (names) =>
    ann.request("GET", `/worlds/${id}/frame?${names.map((name) => `${name}=1`).join("&")}`);
  assert.equal((await frame(marked)).status, 200);
  for (const missing of marked) {
    assert.equal((await frame(marked.filter((name) => name !== missing))).body.field, missing);
  }
});

// tools/lint checks its types.
test("the typed example plays a match and follows a world", async (t) => {
  const { url } = await serverFor(t);
  const cwd = fileURLToPath(new URL("../../..", import.meta.url));
  const { stdout } = await promisify(execFile)("tools/run", ["examples/typed-client.ts", url], {
    cwd,
  });
  const [, moves, count] =
    stdout.match(
      /^((?:(?:black|white) \w+\n)+)(?:five|full_board) in (\d+) moves\njumping to 1103\n116 cells at generation 1103\n$/,
    ) ?? assert.fail(stdout);
  assert.equal(moves.trim().split("\n").length, Number(count));
});
