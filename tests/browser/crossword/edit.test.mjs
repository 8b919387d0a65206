import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { assertFitsScreen, browserFor, PHONE } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const cell = (page, number) => page.locator(`[data-cell="${number}"]`).first();

/** Calls the API as the page's player, about the draft that it shows. */
async function callDraft(page, rest = "", data = undefined) {
  const url = page.url().replace("/crossword/draft/", "/api/v1/drafts/") + rest;
  const headers = { origin: new URL(url).origin };
  return (await page.request.fetch(url, { method: data ? "POST" : "GET", data, headers })).json();
}

/** The server's draft, once the page has nothing left to save. */
async function saved(page) {
  await page.locator(".save-status", { hasText: /^Saved$/ }).waitFor();
  return callDraft(page);
}

async function startEmpty(page, length, width, topology = "Möbius strip") {
  await page.getByRole("button", { name: "Write your own" }).click();
  await page.getByLabel("Empty grid").check();
  await page.getByLabel(topology).check();
  await page.getByLabel("Columns").selectOption(`${length}`);
  await page.getByLabel("Rows").selectOption(`${width}`);
  await button(page, "Open the editor").click();
  await page.locator(".flat-grid").waitFor();
}

test("a puzzle is set by keyboard, published, and solved by someone else", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const page = await visit(`${server.url}/crossword`);
  const { keyboard } = page;
  await startEmpty(page, 8, 3);

  // Typing goes on over the seam, into the bottom row.
  await keyboard.type("cat.");
  await keyboard.type("....dog.");
  await keyboard.press("Control+z");
  await keyboard.press("Control+y");
  assert.deepEqual((await saved(page)).rows, ["CAT#####", "........", "DOG#...."]);
  await page.locator(".fault.error").first().waitFor();
  await button(page, "Publish").click();
  await page.getByRole("dialog").getByText("is too short").first().waitFor();
  await keyboard.press("Escape");

  await button(page, "Blocks").click();
  for (const at of [4, 5, 6, 7, 9, 11, 12, 14, 15]) await cell(page, at).click();
  await button(page, "Blocks").click();
  await cell(page, 2).click();
  await keyboard.press("Control+Backspace");
  await page.locator(".suggestions li b").first().waitFor();
  await keyboard.press("/");
  await keyboard.press("ArrowDown");
  const word = await page.locator(".suggestions :focus b").textContent();
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await keyboard.type("<b>Mine</b> & mine alone");
  await keyboard.press("Escape");
  await page.getByLabel("Title").fill("First try");

  // A refresh before the save loses nothing.
  await page.route("**/save", (route) => route.abort());
  await page.getByLabel("Title").fill("Second try");
  await page.reload();
  assert.equal(await page.getByLabel("Title").inputValue(), "Second try");
  await page.unroute("**/save");
  await page.getByLabel("Title").fill("Last try");
  assert.ok(
    (await saved(page)).entries.some(
      ({ clue, clued_answer }) => clue.includes("Mine") && clued_answer === word,
    ),
  );

  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Clear all letters" }).click();
  await keyboard.press("Control+Enter");
  await button(page, "Keep").click();
  const { rows, entries } = await saved(page);
  await button(page, "Publish").click();
  await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  const link = await page.getByLabel("a grid of their own").inputValue();

  const solver = await visit(link);
  await solver.getByRole("heading", { name: "Last try" }).waitFor();
  await solver.locator(".clue-list").getByText("<b>Mine</b> & mine alone").waitFor();
  assert.equal(await solver.locator(".letter").count(), 0);
  for (const { number, direction, cells } of entries) {
    await solver
      .locator(`.clue-list.${direction} button:has(b:text-is("${number}"))`)
      .dispatchEvent("click");
    await solver.keyboard.press("Home");
    await solver.keyboard.type(cells.map(([x, y]) => rows[y][x]).join(""));
  }
  await solver.getByRole("heading", { name: "Solved!" }).waitFor();
  const own = solver.url();
  await solver.goto(link);
  await solver.waitForURL(own);
});

test("on a phone: loops, bent paths, a rival's save, and ipuz out and in", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/crossword`, PHONE);
  await startEmpty(page, 8, 5);
  await cell(page, 3).tap();
  await button(page, "Loop start").tap();
  await cell(page, 6).tap();
  await button(page, "Bend").tap();
  for (const at of [14, 25]) await cell(page, at).tap();
  await cell(page, 33).tap();
  await assertFitsScreen(page);
  await button(page, "Add the word").tap();
  await page.getByLabel("Clue", { exact: true }).fill("Crooked");
  const { entries } = await saved(page);
  assert.deepEqual([entries[0].loops, entries[0].cells[0]], [true, [3, 0]]);
  assert.deepEqual(
    [entries.at(-1).clue, entries.at(-1).cells.join(" ")],
    ["Crooked", "6,0 6,1 7,1 0,3 1,3 1,4"],
  );

  await callDraft(page, "/save", { title: "From the other device" });
  await page.getByLabel("Title").fill("From this one");
  await button(page, "Use that version").tap();
  assert.equal(await page.getByLabel("Title").inputValue(), "From the other device");
  await button(page, "Undo").tap();
  await eventually(async () => (await callDraft(page)).title === "From this one");

  await button(page, "More").tap();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Download as ipuz" }).tap(),
  ]);
  const buffer = Buffer.from(`\ufeff${readFileSync(await download.path(), "utf8")}`, "utf16le");
  await page.goto(`${server.url}/crossword`);
  await page.getByRole("link", { name: "From this one" }).waitFor();
  await page.getByRole("button", { name: "Write your own" }).tap();
  await page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "mine.ipuz", mimeType: "application/json", buffer });
  assert.deepEqual((await saved(page)).entries, entries);
});

test("a flat draft: bars, circles, a rebus, Enter in a composition, and shrinking", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/crossword`);
  const { keyboard } = page;
  await startEmpty(page, 6, 4, "Flat");
  await keyboard.type("c*|");
  await keyboard.press("Insert");
  await keyboard.type("star\n");
  const draft = await saved(page);
  assert.deepEqual(
    [draft.rebus, draft.styles.circled, draft.styles.bar_right, draft.entries[0].cells.length],
    [[{ x: 1, y: 0, text: "STAR" }], [[1, 0]], [[1, 0]], 2],
  );

  // The Enter that chooses characters stays in the clue, as Chromium and as Safari report it.
  const clue = page.getByLabel("Clue", { exact: true });
  await clue.focus();
  const session = await page.context().newCDPSession(page);
  const enter = { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 };
  await session.send("Input.imeSetComposition", {
    text: "xing",
    selectionStart: 4,
    selectionEnd: 4,
  });
  await session.send("Input.dispatchKeyEvent", enter);
  await session.send("Input.insertText", { text: "星" });
  await session.send("Input.dispatchKeyEvent", enter);
  await keyboard.type("!");
  assert.equal((await saved(page)).entries[0].clue, "星!");

  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Download as .puz" }).click();
  await page.getByText("cannot hold bars").waitFor();

  await cell(page, 23).click();
  await keyboard.type("z");
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Size, author" }).click();
  await page.getByLabel("Rows").selectOption("2");
  await button(page, "Save").dblclick();
  await page.getByText("This removes 1 filled cell.").waitFor();
  assert.equal((await saved(page)).width, 4);
  await button(page, "Remove").click();
  await eventually(async () => (await callDraft(page)).width === 2);
});
