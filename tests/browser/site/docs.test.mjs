import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsScreen, browserFor, PHONE } from "../../support/browser.mjs";
import { serverFor } from "../../support/server.mjs";

test("the API page finds a route as people write it, and shows events and messages", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/docs`, PHONE);
  const entry = (text) => page.locator("summary", { hasText: text }).first();
  const field = (name) =>
    page.locator("li", { has: page.locator(`> code > b:text-is("${name}")`) });

  for (const words of ["POST /tokens", " post  /api/v1/tokens", "createToken"]) {
    await page.getByRole("searchbox").fill("no such thing at all");
    await page.getByText("No route or schema has those words.").waitFor();
    await page.getByRole("searchbox").fill(words);
    await entry("Make an API token").waitFor();
    assert.equal(await entry("List your API tokens").count(), 0);
  }

  await page.getByRole("searchbox").fill("GET /worlds/{id}/frame");
  await entry("/frame").tap();
  assert.match(await field("width").innerText(), /required/);
  assert.doesNotMatch(await field("zoom").innerText(), /required/);

  for (const [route, steps, name] of [
    ["POST /matches/{id}/move", [], "point"],
    ["GET /matches/{id}/events", ['type: "moved"'], "color"],
    ["GET /ws", ["ServerMessage", 'op: "event"', "WorldEvent", 'type: "jump_started"'], "target"],
  ]) {
    await page.getByRole("searchbox").fill(route);
    for (const step of [route.split(" ")[1], ...steps]) await entry(step).tap();
    await field(name).first().waitFor();
    await assertFitsScreen(page);
  }
});
