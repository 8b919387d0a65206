import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsScreen, browserFor, PHONE } from "../../support/browser.mjs";
import { serverFor } from "../../support/server.mjs";

test("the form makes a puzzle from a user's file, and survives a refusal and a cancel", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/crossword`, PHONE);
  await page.getByRole("button", { name: "Custom" }).click();
  const form = page.getByRole("dialog");
  const submit = form.getByRole("button", { name: "Make the puzzle" });

  // The list's script then sets the language back, or no built-in word could cross its words.
  await form.getByRole("radio", { name: "中文" }).check();
  await form.getByText("Your own words").click();
  const buffer = Buffer.from("\ufeffcafé\t<i>Bistro</i>\r\nR2D2\tDroid\r\n", "utf16le");
  await form
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "words.txt", mimeType: "text/plain", buffer });
  await form.getByText("Line 2: R2D2 Droid has digits").waitFor();
  await assertFitsScreen(page);

  await form.getByLabel("Length").first().fill("40");
  await form.getByText("Grid and twists").click();
  await form.getByLabel("A word longer than the strip").check();
  await submit.click();
  await form.getByRole("alert").getByText("lower the length").waitFor();
  await form.getByLabel("A word longer than the strip").uncheck();

  // The request is held back, and the server's answers about it are played, so nothing is timed.
  const progress = { state: "running", elapsed_ms: 900, attempts: 3, placed: 5, entries: 20 };
  await page.route("**/crossword/progress?*", (route) => route.fulfill({ json: progress }));
  await page.route("**/api/v1/crosswords", () => undefined, { times: 1 });
  const held = page.waitForRequest("**/api/v1/crosswords");
  await submit.click();
  await form.getByText("Attempt 3: 5 of 20 words").waitFor();
  const cancelled = page.waitForRequest("**/crossword/cancel");
  await form.getByRole("button", { name: "Cancel" }).click();
  assert.equal((await cancelled).postDataJSON().job, (await held).postDataJSON().job);
  await page.unroute("**/crossword/progress?*");

  await form.getByLabel("Length").first().fill("12");
  await submit.click();
  await page.waitForURL(/crossword\/\w+/);
  const view = await server.nobody.get(
    `/crosswords/${new URL(page.url()).pathname.split("/").at(-1)}`,
  );
  assert.deepEqual([view.length, view.width], [12, 5]);
  assert.equal(view.entries.find(({ clue }) => clue === "<i>Bistro</i>").cells.length, 4);
});
