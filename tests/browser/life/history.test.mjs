import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { assertFitsScreen, browserFor, PHONE } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const counted = (page, name, text) =>
  page.locator(`[data-count=${name}]`).getByText(text, { exact: true }).waitFor();

test("a world's page on a phone", async (t) => {
  const server = await serverFor(t);
  const eve = await server.guest("Eve");
  const page = await (await browserFor(t))(`${server.url}/life`, PHONE);
  const path = () => `/worlds/${new URL(page.url()).pathname.split("/")[2]}`;
  const view = () => eve.get(path());
  async function download(format) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, format).tap()]);
    return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
  }

  await t.test("Size in cells sizes a new torus", async () => {
    await button(page, "New world").tap();
    await page.getByLabel("Size in cells").fill("50");
    await page.getByLabel(/^Space/).selectOption({ label: "Torus" });
    assert.equal(await page.getByLabel("As text").inputValue(), "B3/S23:T50,50");
    await page.getByLabel("Size in cells").fill("64 x 48");
    await page.getByLabel("Empty grid").check();
    await page.getByLabel("Name").fill("花园");
    await button(page, "Create").tap();
    await page.getByText("Torus 64 × 48").waitFor();
  });

  await t.test("a finger draws one stroke, which Undo takes back", async () => {
    await page.evaluate(() => (location.hash = "#x=0&y=0&scale=20"));
    await page.getByText("20:1").waitFor();
    const session = await page.context().newCDPSession(page);
    const { x, y, width, height } = await page.locator("canvas").boundingBox();
    async function stroke(down) {
      const at = (right) => [{ x: x + width / 2 + right, y: y + height / 2 + down }];
      const touch = (type, touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", at(-40));
      for (const right of [-20, 10, 40]) await touch("touchMove", at(right));
      // A finger that lifts while moving starts a fling, and the browser spends the next tap on it.
      await page.waitForTimeout(150);
      await touch("touchEnd", []);
    }
    await stroke(0);
    await counted(page, "population", "5");
    await stroke(60);
    await counted(page, "population", "10");
    await button(page, "Undo").tap();
    await counted(page, "population", "5");
    const { bounds } = await view();
    assert.deepEqual(bounds, { left: "-2", top: "0", right: "2", bottom: "0" });
  });

  await t.test("a download during a preview lacks the removed cells", async () => {
    await eve.post(`${path()}/stamp`, { pattern: "2o$2o!", x: 10, y: 10 });
    await button(page, "History").tap();
    await page.getByRole("button", { name: "Preview the world without Eve's edits" }).tap();
    await counted(page, "population", "5");
    await assertFitsScreen(page);
    await button(page, "This world").tap();
    const [name, text] = await download("RLE");
    assert.equal(name, "花园.rle");
    assert.match(text, /^5o!$/m);
    await button(page, "Back to live").tap();
  });

  await t.test("a refused download says why", async () => {
    await button(page, "Close").tap();
    await button(page, "Step").tap();
    await counted(page, "generation", "1");
    await button(page, "This world").tap();
    await page.getByLabel("As text").fill("345/2/4");
    await button(page, "Save").tap();
    await page.getByText("Star Wars").first().waitFor();
    await button(page, "Plaintext").tap();
    await page
      .locator(".toast.bad")
      .getByText(/states/)
      .waitFor();
  });

  await t.test("the past has its own rule, and Fit aims at it", async () => {
    await eve.post(`${path()}/edit`, { set: [[100000, 0]] });
    await button(page, "History").tap();
    await button(page, "One generation back").tap();
    await page.getByText("Conway's Life · Torus 64 × 48").waitFor();
    await button(page, "Fit and follow the pattern").tap();
    await page.getByText(/\b[2-9](\.\d)?:1$/).waitFor();
  });

  await t.test("a double tap does not roll back", async () => {
    await button(page, "Roll back").dblclick();
    const confirm = button(page.getByRole("dialog"), "Roll back for everyone");
    await confirm.waitFor();
    assert.equal((await view()).generation, "1");
    await confirm.tap();
    await eventually(async () => (await view()).generation === "0");
  });
});
