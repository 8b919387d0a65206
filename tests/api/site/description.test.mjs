// The checks that every other test leans on must be able to fail.
import assert from "node:assert/strict";
import test from "node:test";
import { checkAnswer } from "../../support/description.mjs";
import { serverFor } from "../../support/server.mjs";

test("an answer that departs from the description is caught", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const view = await ann.request("POST", "/matches", {});
  const refusal = await ann.request("POST", "/matches", { size: 1 });
  const asText = { headers: new Headers({ "content-type": "text/csv" }), body: "a,b" };
  for (const [path, answer, complaint] of [
    ["/matches", { ...view, body: { ...view.body, seq: "1" } }, /seq must be integer/],
    ["/matches", { ...view, body: { ...view.body, odd: 1 } }, /not described: odd/],
    ["/matches", { ...view, status: 202 }, /not described as answering 202/],
    ["/matches", { ...view, ...asText }, /not described as giving text\/csv/],
    ["/matches/any/nothing", view, /is not described/],
    ["/matches", { ...refusal, body: { status: 422 } }, /required property 'code'/],
    ["/nothing", { ...refusal, ...asText }, /not described as giving text\/csv/],
  ]) {
    assert.throws(() => checkAnswer("POST", path, answer), complaint);
  }
});
