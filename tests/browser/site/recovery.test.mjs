import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsScreen, browserFor, button, callerOf, PHONE } from "../../support/browser.mjs";
import { runCli, serverFor } from "../../support/server.mjs";

async function setPassword(page, action) {
  await page.getByLabel("New password").fill("long enough");
  await button(page, action).tap();
  await page.getByText("You are signed in as Ann.").waitFor();
  const code = await page.locator("output").textContent();
  await assertFitsScreen(page);
  await button(page, "I have saved it").tap();
  return code;
}

test("a forgotten password, by its code and then by an admin's link", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const first = await visit(`${server.url}/account`, PHONE);
  await first.getByLabel("Name").first().fill("Ann");
  const code = await setPassword(first, "Create an account");

  const second = await visit(`${server.url}/account`, PHONE);
  await second.getByRole("link", { name: "Forgot your password?" }).tap();
  await second.getByLabel("Recovery code").fill(code.toLowerCase());
  await button(second, "Continue").tap();
  assert.notEqual(await setPassword(second, "Set the password and sign in"), code);
  await first.getByText("You are playing as a guest").waitFor();

  const admin = await callerOf(first, server);
  await admin.post("/me/code", { code: runCli(["admin", "--data", server.data]).stdout.trim() });
  await first.goto(`${server.url}/admin`);
  await first.getByLabel("Sign-in name").fill("ann");
  await button(first, "Make a reset link").tap();
  const link = await first.getByLabel("For Ann").inputValue();
  await second.goto(link);
  await setPassword(second, "Set the password and sign in");
  await second.goto(link);
  await second.getByText("The code is wrong, used up or expired.").waitFor();
});
