import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { assertFitsScreen, browserFor, LAN_HOST, PHONE } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const counted = (page, name, text) =>
  page.locator(`[data-count=${name}]`).getByText(text, { exact: true }).waitFor();
const pathOf = (page) => `/worlds/${new URL(page.url()).pathname.split("/")[2]}`;

/** The point of the window that lies so many pixels from the middle of the canvas. */
async function pointAt(page, right, down) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  return [x + width / 2 + right, y + height / 2 + down];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await pointAt(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(page, ...to)), { steps: 2 });
  await page.mouse.up();
}

function isInked(page, right, down) {
  return page
    .locator("canvas")
    .evaluate(
      (canvas, [x, y]) =>
        canvas.getContext("2d").getImageData(canvas.width / 2 + x, canvas.height / 2 + y, 1, 1)
          .data[0] < 60,
      [right, down],
    );
}

test("Life in the browser", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const site = server.url.replace("127.0.0.1", LAN_HOST);
  const ann = await visit(`${site}/life`);
  const bob = await visit("about:blank", PHONE);
  const cells = async () => (await server.nobody.get(`${pathOf(ann)}/export`)).split("\n").at(-2);
  const here = "#x=0&y=0&scale=20";

  await t.test("one person draws, and another sees it", async () => {
    await button(ann, "New world").click();
    await ann.getByLabel("Empty grid").check();
    await ann.getByLabel("Name").fill("<b>Garden</b>");
    await button(ann, "Create").click();
    await ann.getByRole("heading", { name: "<b>Garden</b>" }).waitFor();
    await ann.evaluate((hash) => (location.hash = hash), here);
    await ann.getByText("20:1").waitFor();
    await drag(ann, [-20, 0], [20, 0]);
    await bob.goto(`${site}/life/${pathOf(ann).split("/")[2]}${here}`);
    await counted(bob, "population", "3");
    await eventually(() => isInked(bob, 20, 0));
    await assertFitsScreen(bob);
    await button(ann, "Step").click();
    await bob.getByText("Period 2 since generation 0").waitFor();
    await eventually(async () => (await isInked(bob, 0, 20)) && !(await isInked(bob, 20, 0)));
    assert.equal(await button(bob, "Step").count(), 0);
  });

  await t.test("dragging to pan never draws, even with a stamp in hand", async () => {
    const { seq } = await server.nobody.get(pathOf(ann));
    await button(ann, "Move").click();
    await drag(ann, [0, 0], [100, 0]);
    await eventually(() => isInked(ann, 100, 20));
    await ann.keyboard.press("l");
    await ann.getByLabel("Search patterns").fill("glider ship");
    await ann.getByRole("button", { name: /^Glider/ }).click();
    await drag(ann, [100, 0], [0, 0]);
    await ann.keyboard.press("r");
    await ann.mouse.click(...(await pointAt(ann, 100, 0)));
    await counted(ann, "population", "8");
    assert.equal((await server.nobody.get(pathOf(ann))).seq, seq + 1);
    assert.equal(await cells(), "o3bo$o3bobo$o3b2o!");
  });

  await t.test("a selection is copied, pasted and erased", async () => {
    await ann.keyboard.press("s");
    await drag(ann, [80, -20], [120, 20]);
    await ann.evaluate(() =>
      addEventListener("copy", ({ target }) => (window.copied = target.value)),
    );
    await ann.keyboard.press("Control+x");
    await counted(ann, "population", "3");
    const copied = await ann.evaluate(() => window.copied);
    assert.match(copied, /^x = 3, y = 3, rule = B3\/S23\no\$obo\$2o!/);
    await ann.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, copied);
    await button(ann, "Flip").click();
    await ann.locator("canvas").focus();
    for (const key of ["Shift+ArrowRight", "Enter"]) await ann.keyboard.press(key);
    await counted(ann, "population", "8");
    assert.equal(await cells(), "o8bo$o6bobo$o7b2o!");
  });

  await t.test("changes are undone one by one, after a reload and zoomed out too", async () => {
    await ann.goto(`${ann.url().split("#")[0]}#x=0&y=0&scale=0.1`);
    await ann.reload();
    for (const expected of ["o$o$o!", "o3bo$o3bobo$o3b2o!"]) {
      await button(ann, "Undo").click();
      await eventually(async () => (await cells()) === expected);
    }
    await ann.evaluate((hash) => (location.hash = hash), here);
    await counted(ann, "population", "8");
  });

  await t.test("a frozen view and a hidden tab get no frames", async () => {
    const sent = [];
    bob.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).op)),
    );
    await bob.reload();
    await counted(bob, "generation", "1");
    const watching = (op) => eventually(() => sent.findLast((it) => it.endsWith("watch")) === op);
    for (const [hidden, op] of [
      [false, "watch"],
      [true, "unwatch"],
      [false, "watch"],
    ]) {
      await bob.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
      await watching(op);
    }
    await eventually(() => isInked(bob, 0, 20));
    await button(bob, "Freeze my view").tap();
    await watching("unwatch");
    await button(ann, "Step").click();
    await counted(ann, "generation", "2");

    await counted(bob, "generation", "1");
    await button(bob, "Draw").tap();
    await bob.touchscreen.tap(...(await pointAt(bob, -100, 100)));
    await button(bob, "Back to live").tap();
    await counted(bob, "generation", "2");
    await counted(ann, "population", "9");
  });

  await t.test("two fingers zoom and do not draw", async () => {
    const session = await bob.context().newCDPSession(bob);
    const [x, y] = await pointAt(bob, 0, 0);
    const touch = (type, ...offsets) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((by, id) => ({ x: x + by, y, id })),
      });
    await touch("touchStart", -30);
    await touch("touchStart", -30, 30);
    await touch("touchMove", -60, 60);
    await touch("touchEnd");
    await bob.getByText("40:1").waitFor();
    assert.equal((await server.nobody.get(pathOf(ann))).population, "9");
  });

  await t.test("the owner previews and removes a visitor's edits, scrubs and forks", async () => {
    await button(ann, "History").click();
    await ann
      .getByRole("button", { name: /^Preview the world without/ })
      .first()
      .click();
    await counted(ann, "population", "8");
    await counted(bob, "population", "9");
    await button(ann, "Remove edits").click();
    await button(ann.getByRole("dialog"), "Remove edits").click();
    await counted(bob, "population", "8");
    await ann.getByRole("slider").press("Home");
    await counted(ann, "population", "0");
    await ann.getByRole("slider").press("End");
    await counted(ann, "generation", "2");
    await button(ann, "One generation back").click();
    await counted(ann, "generation", "1");
    await button(ann, "Make a private copy").click();
    await ann.getByRole("heading", { name: "Copy of <b>Garden</b>" }).waitFor();
    await counted(ann, "generation", "1");
  });

  await t.test("a file is opened, and jumps far ahead", async () => {
    await ann.getByRole("link", { name: "Life", exact: true }).click();
    await button(ann, "Open a file").click();
    await ann.getByLabel("Or paste a pattern").fill("x = 1, y = 1, rule = Wirewold\no!");
    await button(ann, "Create").click();
    await ann.getByRole("alert").getByText("Wirewold").waitFor();
    const buffer = gzipSync("!Name: R\r\n.OO\r\nOO.\r\n.O.\r\n");
    await ann
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "pento.cells.gz", mimeType: "application/gzip", buffer });
    await button(ann, "Create").click();
    await ann.getByRole("heading", { name: "pento" }).waitFor();
    await button(ann, "Jump to a generation").click();
    await ann.getByRole("textbox").fill("2^22");
    await ann.keyboard.press("Enter");
    await counted(ann, "generation", "4,194,304");
    await button(ann, "Fit and follow the pattern").click();
    await ann.getByText(/1:\d,\d{3}$/).waitFor();
    await eventually(() => ann.url().includes("scale=0.000"));
    await button(ann, "Jump to a generation").click();
    await ann.getByRole("textbox").fill("2^29");
    await ann.keyboard.press("Enter");
    await ann.getByText(/1:\d{3},\d{3}$/).waitFor();
  });
});
