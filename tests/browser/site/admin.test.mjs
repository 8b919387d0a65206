import assert from "node:assert/strict";
import test from "node:test";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  confirm,
  SHORT_PHONE,
} from "../../support/browser.mjs";
import { eventually, runCli, serverFor } from "../../support/server.mjs";

test("the admin's page, on a phone", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(server.url, SHORT_PHONE);
  const admin = await callerOf(page, server);
  await admin.post("/me/code", { code: runCli(["admin", "--data", server.data]).stdout.trim() });
  const commons = `/worlds/${(await admin.get("/worlds?scope=public")).items[0].id}`;
  const eve = await server.guest("Eve");
  // Under this rule a soup never settles, so no machine finishes its jump.
  const { id } = await eve.post("/worlds", {
    name: "Soup",
    rule: "B2/S:T256,256",
    soup: { seed: 1 },
  });
  await eve.post(`${commons}/edit`, { set: [[9, 9]] });
  await page.goto(`${server.url}/admin`);
  const row = (name) => page.locator(".admin-room", { hasText: name });

  await t.test("a Pause of the commons can be undone", async () => {
    await button(row("The commons"), "Pause").dblclick({ delay: 100 });
    await button(row("The commons"), "Resume").waitFor();
    assert.equal((await admin.get(commons)).running, false);
    await button(row("The commons"), "Resume").tap();
    await eventually(async () => (await admin.get(commons)).running);
    await assertFitsScreen(page);
  });

  await t.test("a jump is stopped", async () => {
    await eve.post(`/worlds/${id}/jump`, { generation: "1000000000000" });
    await button(row("Soup"), "Stop the jump").tap();
    await eventually(async () => !(await eve.get(`/worlds/${id}`)).jump);
    assert.equal((await eve.get(`/worlds/${id}`)).generation, "0");
  });

  await t.test("taps that follow one another never confirm Delete", async () => {
    await button(row("Soup"), "Manage").tap();
    await button(page, "Delete this room for everyone").tap();
    await button(page, "Cancel").tap();
    // In one go, so that a slow machine cannot put a pause between the question and the tap.
    const wasOpen = await page.evaluate(async () => {
      const press = (text) =>
        [...document.querySelectorAll("button")].find((it) => it.textContent === text).click();
      press("Delete this room for everyone");
      await new Promise(requestAnimationFrame);
      press("Delete for good");
      await new Promise(requestAnimationFrame);
      return document.querySelectorAll("dialog[open]").length === 2;
    });
    assert.ok(wasOpen);
    await eve.get(`/worlds/${id}`);
    await confirm(page, "Delete for good");
    await eventually(async () => (await eve.request("GET", `/worlds/${id}`)).status === 404);
  });

  await t.test("someone who only draws is banned", async () => {
    await button(row("The commons"), "Manage").tap();
    await button(page.locator("dialog .row", { hasText: "Eve" }), "Ban").tap();
    await confirm(page, "Ban");
    await button(page.getByRole("dialog"), "Lift the ban").waitFor();
    await eve.refused("/matches", {}, 403, "banned");
  });

  await t.test("a refusal names the form's label, in either language", async () => {
    await page.reload();
    await page.getByLabel("People").fill("0");
    await button(page, "Invite").tap();
    await page.getByText("“People” must be a whole number from 1 to 10000.").waitFor();
    await button(page, "Settings").tap();
    await page.getByLabel("中文").check();
    await page.getByText("“人数”必须是 1 到 10000 之间的整数。").waitFor();
  });
});
