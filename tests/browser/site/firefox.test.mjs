// A main path of each game in Debian's Firefox, driven over WebDriver BiDi.
import assert from "node:assert/strict";
import test from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, findProgram } from "../../support/browser.mjs";
import { eventually, PATIENCE_MS, serverFor } from "../../support/server.mjs";

function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr"),
    defaultViewport: DESKTOP.viewport,
    timeout: PATIENCE_MS,
    // Keeps Firefox's own services off the network.
    extraPrefsFirefox: { "network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0 },
  });
}

test("in Firefox", async (t) => {
  const server = await serverFor(t);
  const browser = await launchFirefox();
  const errors = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.message));

  const press = (name) =>
    page
      .locator(
        `::-p-xpath((//button[normalize-space()="${name}" or @aria-label="${name}"])[last()])`,
      )
      .click();
  const textOf = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((it) => it.textContent);
  const roomId = () => new URL(page.url()).pathname.split("/")[2];
  async function middleOf(selector) {
    const { x, y, width, height } = await (await page.waitForSelector(selector)).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  await t.test("Life: a blinker is drawn, and turns", async () => {
    await page.goto(`${server.url}/life`);
    await press("New world");
    await page.locator(`::-p-xpath(//label[normalize-space()="Empty grid"])`).click();
    await press("Create");
    await page.waitForSelector("[data-count=population]");
    await page.evaluate(() => (location.hash = "#x=0&y=0&scale=20"));
    await page.waitForSelector("::-p-text(20:1)");
    const [x, y] = await middleOf("canvas");
    await page.mouse.move(x - 20, y);
    await page.mouse.down();
    await page.mouse.move(x + 20, y, { steps: 2 });
    await page.mouse.up();
    await eventually(async () => /\b3$/.test(await textOf("[data-count=population]")));
    await press("Step");
    const isInked = (right, down) =>
      page.$eval(
        "canvas",
        (canvas, right, down) =>
          canvas
            .getContext("2d")
            .getImageData(canvas.width / 2 + right, canvas.height / 2 + down, 1, 1).data[0] < 60,
        right,
        down,
      );
    await eventually(async () => (await isInked(0, 20)) && !(await isInked(20, 0)));
  });

  await t.test("Gomoku: a move is answered by the AI", async () => {
    await page.goto(server.url);
    await page.waitForSelector(".starter");
    const id = await page.evaluate(async () => {
      const body = JSON.stringify({ opponent: "ai", level: 1, color: "black" });
      return (await (await fetch("api/v1/matches", { method: "POST", body })).json()).id;
    });
    await page.goto(`${server.url}/gomoku/${id}`);
    await page.waitForSelector(".match-guide.mine");
    await page.mouse.click(...(await middleOf(".match-board > .board .edge")));
    await page.waitForSelector('.stone[data-point="h8"]:not(.pending)');
    await eventually(async () => (await page.$$(".match-board .stone:not(.pending)")).length === 2);
    assert.equal((await server.nobody.get(`/matches/${roomId()}`)).moves.length, 2);
  });

  await t.test("crosswords: an answer is typed across the seam", async () => {
    const [owner, order] = [await server.guest(), { length: 12, width: 5, seed: 7 }];
    const { entries } = await owner.post("/crossword/generate", order);
    const { id, invite } = await owner.post("/crosswords", order);
    const { number, direction, answer, cells } = entries.find((entry) => entry.crosses_seam);
    await page.goto(`${server.url}/crossword/${id}#invite=${invite}`);
    const clue = `//*[contains(@class, "clue-list ${direction}")]//button[.//b[.="${number}"]]`;
    await page.locator(`::-p-xpath(${clue})`).click();
    await page.keyboard.type(answer.toLowerCase());
    await eventually(async () => {
      const { rows } = await owner.get(`/crosswords/${id}`);
      return cells.map(([x, y]) => rows[y][x]).join("") === answer;
    });
    assert.equal(
      await page.$$eval(".square .letter", (all) => all.some((it) => it.textContent)),
      true,
    );
  });
});
