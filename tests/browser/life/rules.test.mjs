import assert from "node:assert/strict";
import test from "node:test";
import { exportedCells } from "../../api/life/cells.mjs";
import { assertFitsScreen, browserFor, PHONE } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });

const RULE_FILE = `@RULE Stones
@TABLE
n_states:200
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
@COLORS
150 250 10 20
`;

test("rules with many states, on a phone", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/life`, PHONE);
  const path = () => `/worlds/${new URL(page.url()).pathname.split("/")[2]}`;
  const hasCells = (...cells) =>
    eventually(async () => `${await exportedCells(server.nobody, path())}` === `${cells}`);
  async function pointAt(right, down) {
    const { x, y, width, height } = await page.locator("canvas").boundingBox();
    return [x + width / 2 + right, y + height / 2 + down];
  }
  async function lookAtOrigin() {
    await page.locator("canvas[data-tool]").waitFor();
    await page.evaluate(() => (location.hash = "#x=0&y=0&scale=21"));
    await page.getByText("21:1").waitFor();
  }

  await t.test("a rule file is uploaded, and drawn with in its own colours", async () => {
    await button(page, "New world").tap();
    await page.getByLabel("Empty grid").check();
    await page.getByText("A rule table of your own").tap();
    await page.getByLabel("Choose a .rule file").setInputFiles({
      name: "Stones.rule",
      mimeType: "text/plain",
      buffer: Buffer.from(RULE_FILE),
    });
    await eventually(async () => (await page.getByLabel("As text").inputValue()) === "Stones");
    await button(page, "Create").tap();
    await lookAtOrigin();
    await button(page, "State 150").tap();
    await assertFitsScreen(page);
    await page.touchscreen.tap(...(await pointAt(0, 0)));
    await hasCells("0,0,150");
    const colour = (canvas) =>
      `${canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data}`;
    await eventually(
      async () => (await page.locator("canvas").evaluate(colour)) === "250,10,20,255",
    );
  });

  await t.test("a file in another encoding shows its credits and what was left out", async () => {
    await page.getByRole("link", { name: "Life", exact: true }).tap();
    await button(page, "Open a file").tap();
    const text =
      "#O René\n#C <b>A note</b>\nx = 3, y = 1, rule = LifeHistory\nABA!\nx = 1, y = 1\no!";
    await page.getByLabel("Choose a file").setInputFiles({
      name: "marks.rle",
      mimeType: "text/plain",
      buffer: Buffer.from(text, "latin1"),
    });
    await button(page, "Create").tap();
    await button(page, "Open").tap();
    for (const shown of ["By René", "<b>A note</b>", "only the first was read"])
      await page.getByText(shown).waitFor();
  });

  await t.test("History's cells are marked with a pen, and cleaned from a menu", async () => {
    await page.getByLabel("Marks").selectOption({ label: "Clear the trail" });
    await hasCells("0,0,1", "2,0,1");
    await button(page, "Close").tap();
    await lookAtOrigin();
    await button(page, "Draw").tap();
    await button(page, "Mark").tap();
    for (const right of [0, 21]) await page.touchscreen.tap(...(await pointAt(right, 0)));
    await hasCells("0,0,3", "1,0,4", "2,0,1");
    assert.equal(await button(page, "6: wall").count(), 1);
  });
});
