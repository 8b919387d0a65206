import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsScreen, browserFor, button, LAN_HOST, PHONE } from "../../support/browser.mjs";
import { runCli, serverFor } from "../../support/server.mjs";

test("on a plain-HTTP phone: a name stays text, settings last, and a dead link shows", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const page = await visit(server.url.replace("127.0.0.1", LAN_HOST), PHONE);
  assert.equal(await page.evaluate(() => typeof crypto.randomUUID), "undefined");
  await page.locator(".starter").first().waitFor();
  await assertFitsScreen(page);

  const name = `<img src=x onerror="a()">`;
  await button(page, "Settings").tap();
  await page.getByLabel("Your name").fill(name);
  await button(page, "Save").tap();
  await page.getByLabel("Dark").check();
  await page.getByLabel("中文").check();
  await page.locator(".own-name", { hasText: name }).waitFor({ state: "attached" });
  await page.reload();
  await page.getByRole("heading", { name: "三种格子游戏，一起来玩。" }).waitFor();
  assert.equal(await page.locator(".own-name").textContent(), name);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");

  // A stopped process keeps its connections open, like a link that has died.
  server.child.kill("SIGSTOP");
  await page
    .locator(".offline")
    .waitFor()
    .finally(() => server.child.kill("SIGCONT"));
  await page.locator(".offline").waitFor({ state: "detached" });
});

test("an admin invites someone to a private server, who signs in elsewhere", async (t) => {
  const server = await serverFor(t, { flags: ["--private"] });
  const visit = await browserFor(t);
  const admin = await visit(server.url);
  await admin
    .getByLabel("Invitation or admin code")
    .fill(runCli(["admin", "--data", server.data]).stdout);
  await button(admin, "Use the code").click();
  await button(admin, "Invite").click();

  const friend = await visit(await admin.getByLabel("Send this link").inputValue(), PHONE);
  await button(friend, "Use the code").tap();
  await friend.locator(".starter").first().waitFor();
  await friend.goto(`${server.url}/account`);
  await friend.getByLabel("Name").first().fill("Ann");
  await friend.getByLabel("New password").fill("long enough");
  await button(friend, "Create an account").tap();
  await friend.getByText("You are signed in as Ann.").waitFor();
  await friend.getByLabel("What is it for?").fill("my bot");
  await button(friend, "Create a token").tap();
  assert.match(await friend.getByLabel("Copy it now").inputValue(), /^\w{40}$/);
  await assertFitsScreen(friend);

  await button(friend, "Sign out").tap();
  await friend.getByText("This server is private").waitFor();
  await friend.getByLabel("Name").fill("ann");
  await friend.getByLabel("Password").fill("long enough");
  await button(friend, "Sign in").tap();
  await friend.getByText("my bot").waitFor();
});
