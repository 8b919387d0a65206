import assert from "node:assert/strict";
import test from "node:test";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  PHONE,
  SHORT_PHONE,
} from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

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

async function openWordList(t, server, device) {
  const page = await (await browserFor(t))(`${server.url}/crossword`, device);
  await page.getByRole("button", { name: /Custom|自定义/ }).click();
  await page.getByText(/Your own words|自己的词语/).click();
  return page;
}

test("a teacher settles how a list is read, picks clues, and sees what was left out", async (t) => {
  const server = await serverFor(t);
  const page = await openWordList(t, server, SHORT_PHONE);
  const list = page.getByLabel("Words and clues");
  await list.fill(
    "otter playful river swimmer\nbadger digs at night\nheron tall wading bird\ncell\nпривет a Russian hello",
  );
  await page.getByText("Is each row a word and its clue?").waitFor();
  await button(page, "Make the puzzle").click();
  await page.getByText("can be read in two ways").waitFor();
  await page.getByLabel("Split at").selectOption("Nothing");
  await page.getByRole("cell", { name: "badger digs at night" }).waitFor();
  await button(page, "Guess again").click();
  await button(page, "The table is right").click();
  await page.getByText("Is each row a word").waitFor({ state: "detached" });
  await assertFitsScreen(page);

  const clue = page.getByLabel("Clue for CELL");
  const first = await clue.inputValue();
  await page.getByLabel("Built-in clues for CELL").selectOption({ index: 2 });
  assert.notEqual(await clue.inputValue(), first);
  await clue.fill("Unit of life");
  await button(page, "Make the puzzle").click();
  await page.waitForURL(/crossword\/\w+/);
  await page.reload();
  await page.getByText("1 of your words did not go in").waitFor();
  await page.getByText("ПРИВЕТ").waitFor();
  const view = await server.nobody.get(`/crosswords/${page.url().split("/").at(-1)}`);
  const clues = view.entries.map((entry) => entry.clue);
  for (const text of ["Unit of life", "playful river swimmer", "digs at night", "tall wading bird"])
    assert.ok(clues.includes(text), text);
});

test("a Big5 file asks for its encoding, and the form's errors are in Chinese", async (t) => {
  const page = await openWordList(t, await serverFor(t), { ...SHORT_PHONE, locale: "zh-CN" });
  const buffer = Buffer.from("bab5bfdf2cb0eac45f", "hex");
  await page
    .getByRole("dialog")
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await page.getByRole("combobox", { name: "编码" }).selectOption("big5");
  await page.getByRole("status").getByText("熊貓,國寶").waitFor();
  await button(page, "打开").click();
  await page.getByRole("cell", { name: "國寶" }).waitFor();
  await page.getByLabel("词语和提示").fill("1\n2");
  await button(page, "生成谜题").click();
  await page.getByRole("alert").getByText("“词语和提示”中没有可用的词").waitFor();
});

test("Autofill shows the crossing that fails, and then moves blocks", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/crossword`, SHORT_PHONE);

  const setter = await callerOf(page, server);
  const rows = ["", "", "#ZORBLAX#", "", ""].map((row) => row.padEnd(14, "."));
  const entries = [{ cells: [1, 2, 3, 4, 5, 6, 7].map((x) => [x, 2]), clue: "Mine" }];
  const { id } = await setter.post("/drafts", { rows, entries });
  await page.goto(`${server.url}/crossword/draft/${id}`);
  await button(page, "Autofill").click();
  await page.getByText(/It fails where \d+ Across.* meets \d+ Down/).waitFor();
  await button(page, "Let it move blocks").click();
  await page.getByText("a proposal that moves blocks").waitFor();
  await button(page, "Keep").click();
  const draft = await eventually(async () => {
    const saved = await setter.get(`/drafts/${id}`);
    return !saved.rows.join("").includes(".") && saved;
  });
  assert.equal(
    draft.entries.filter(({ clue, built_in }) => clue === "Mine" && !built_in).length,
    1,
  );
  assert.ok(draft.entries.every(({ clue }) => clue));
});
