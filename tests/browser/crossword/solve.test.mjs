import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsScreen, browserFor, LAN_HOST, PHONE } from "../../support/browser.mjs";
import { REBUS } from "../../support/crossword-files.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

/** A room for `order`, with its solution and a way to read what the server holds. */
async function compose(server, order, title) {
  const owner = await server.guest("Owner");
  const solution = await owner.post("/crossword/generate", { seed: 7, ...order });
  const { id, invite } = await owner.post("/crosswords", { seed: 7, title, ...order });
  const view = () => owner.get(`/crosswords/${id}`);
  async function holds({ cells }, text) {
    const read = ({ rows }) => cells.map(([x, y]) => [...rows[y]][x]).join("");
    await eventually(async () => read(await view()) === text.padEnd(cells.length, "."));
  }
  function fillAllBut(entry) {
    const cells = solution.rows
      .flatMap((row, y) => [...row].map((letter, x) => ({ x, y, letter })))
      .filter(
        ({ x, y, letter }) => letter !== "#" && !entry.cells.some((at) => `${at}` === `${x},${y}`),
      );
    return owner.post(`/crosswords/${id}/write`, { cells });
  }
  const url = `${server.url.replace("127.0.0.1", LAN_HOST)}/crossword/${id}`;
  return { ...solution, url, invite, view, holds, fillAllBut };
}

function choose(page, { number, direction }) {
  return page.locator(`.clue-list.${direction} button:has(b:text-is("${number}"))`).click();
}

async function useMenu(page, menu, item) {
  await page.getByRole("button", { name: menu, exact: true }).first().click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** The letters of the highlighted cells that are in view, in the order of the screen, by row. */
function readHighlight(page) {
  return page.evaluate(() => {
    const frame = document.querySelector(".flat-grid .border").getBoundingClientRect();
    const rows = {};
    for (const square of document.querySelectorAll(".square.word, .square.cursor")) {
      const { x, y, width } = square.querySelector(".face").getBoundingClientRect();
      if (x + width / 2 < frame.left || x + width / 2 > frame.right) continue;
      rows[Math.round(y)] =
        (rows[Math.round(y)] ?? "") + (square.querySelector(".letter")?.textContent ?? ".");
    }
    return Object.values(rows);
  });
}

/** Drives the browser as an input method does. */
async function inputMethodOf(page) {
  const session = await page.context().newCDPSession(page);
  return {
    compose: (text) =>
      session.send("Input.imeSetComposition", {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      }),
    commit: (text) => session.send("Input.insertText", { text }),
  };
}

test("crosswords in the browser", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);

  await t.test("two people solve together, and both see the finish", async () => {
    const puzzle = await compose(server, { length: 12, width: 5 }, "<b>Ours</b>");
    const [ann, bob] = [
      await visit(`${puzzle.url}#invite=${puzzle.invite}`),
      await visit(puzzle.url, PHONE),
    ];
    await ann.getByRole("heading", { name: "<b>Ours</b>" }).waitFor();
    const seam = puzzle.entries.find((entry) => entry.crosses_seam);
    await choose(ann, seam);
    const landing = seam.cells.find(([x]) => x === 0)[1] + 1;
    assert.match(
      await ann.locator("#current-clue").innerText(),
      RegExp(`over the seam into row ${landing}`),
    );
    await ann.keyboard.type(seam.answer.toLowerCase());
    await eventually(async () => (await readHighlight(ann)).join("|") === seam.answer);
    await bob.locator(".square .frame").first().waitFor();

    await ann.keyboard.press("Backspace");
    await ann.keyboard.press("Backspace");
    await puzzle.holds(seam, seam.answer.slice(0, -2));
    await ann.keyboard.type(".ж");
    await bob.locator(".square.pencil", { hasText: "Ж" }).first().waitFor();
    await useMenu(ann, "Check", "Word");
    await bob.locator(".square.wrong", { hasText: "Ж" }).first().waitFor();
    await useMenu(ann, "Reveal", "Letter");
    await bob.locator(".square .given").first().waitFor();
    await ann.keyboard.press("Delete");
    await puzzle.holds(seam, `${seam.answer.slice(0, -2)}Ж${seam.answer.at(-1)}`);
    await ann.keyboard.press("Escape");
    assert.equal(await ann.locator(":focus").getAttribute("aria-label"), "Pencil");
    await ann.getByRole("button", { name: "Next clue" }).focus();
    for (const next of [".key-input", ".solve-banner button"]) {
      await ann.keyboard.press("Tab");
      assert.equal(await ann.locator(`${next}:focus`).count(), 1);
    }

    await puzzle.fillAllBut(seam);
    await choose(bob, seam);
    await bob.keyboard.press("Home");
    await bob.keyboard.insertText(seam.answer);
    for (const page of [ann, bob]) await page.getByText("1 letter revealed").waitFor();
    await assertFitsScreen(bob);
    await ann.getByRole("button", { name: "Another puzzle" }).click();
    await ann.waitForURL((url) => !url.href.startsWith(puzzle.url));
    const follow = bob.getByRole("dialog").getByRole("link", { name: /^Join / });
    assert.equal(await follow.evaluate(({ href }) => href), ann.url());
    await bob.getByRole("button", { name: "Start a fresh copy" }).click();
    await bob.waitForURL((url) => url.href !== puzzle.url);
    await bob.locator(".square.cursor").first().waitFor();
    assert.equal(await bob.locator(".square .letter").count(), 0);
    for (const page of [ann, bob]) await page.close();
  });

  await t.test(
    "a phone keeps the clue and the cell above its keyboard, and loses no letter",
    async () => {
      const puzzle = await compose(server, { length: 20, width: 11 });
      const page = await visit(puzzle.url, PHONE);
      const entry = puzzle.entries.findLast(
        ({ direction, cells }) => direction === "across" && cells.length > 4,
      );
      await page.locator(".grid-extent", { hasText: "of 20" }).waitFor();
      assert.ok((await page.locator(".row-tag").count()) <= puzzle.width, "a cut edge has no tags");
      await choose(page, entry);
      await page.setViewportSize({ width: 360, height: 380 });
      await eventually(async () => {
        const [bar, cell] = await Promise.all(
          [".clue-bar", ".key-input"].map((css) => page.locator(css).boundingBox()),
        );
        return (
          Math.round(bar.y + bar.height) === 380 && cell.y >= 0 && cell.y + cell.height <= bar.y
        );
      });
      await assertFitsScreen(page);

      // Android's keyboards compose English words too, and delete without a key event.
      const keyboard = await inputMethodOf(page);
      for (const text of ["c", "ca", "cat", "ca", "cab"]) await keyboard.compose(text);
      await puzzle.holds(entry, "CAB");
      await keyboard.commit("cab");
      await page.evaluate(() => document.execCommand("delete"));
      await keyboard.compose("´");
      await keyboard.commit("é");
      await puzzle.holds(entry, "CAÉ");

      // Letters typed while the server is away wait for it.
      await server.kill();
      await page.keyboard.press("Home");
      await page.keyboard.type(entry.answer);
      await page.locator(".square.pending").first().waitFor();
      await server.start();
      await puzzle.holds(entry, entry.answer);
      await page.close();
    },
  );

  await t.test("pinyin stays out of the grid until its characters are chosen", async () => {
    const puzzle = await compose(server, { length: 12, width: 5, language: "zh" });
    const page = await visit(puzzle.url);
    const entry = puzzle.entries.find(({ crosses_seam }) => crosses_seam);
    await choose(page, entry);
    const keyboard = await inputMethodOf(page);
    for (const text of ["s", "shui", "shui xie"]) await keyboard.compose(text);
    await page.locator(".spelling", { hasText: "shui xie" }).waitFor();
    await keyboard.commit(entry.answer);
    await puzzle.holds(entry, entry.answer);
    assert.equal((await puzzle.view()).seq, 3);

    // Spelling that is left half typed changes nothing, though the browser commits it.
    await page.keyboard.press("Home");
    await keyboard.compose("hui tou");
    await page.locator(".chat input").focus();
    await choose(page, entry);
    await page.keyboard.press("End");
    await page.keyboard.press("Delete");
    await puzzle.holds(entry, entry.answer.slice(0, -1));

    // The cursor waits on the gap, but people type the whole word.
    await choose(page, entry);
    await keyboard.compose("zheng ge ci");
    await keyboard.commit(entry.answer);
    await puzzle.holds(entry, entry.answer);
    await page.close();
  });

  await t.test("a dropped file is solved together, and its finish waits for the chat", async () => {
    const ann = await visit(`${server.url}/crossword`);
    await ann.getByRole("button", { name: "Solve a file together" }).waitFor();
    const ipuz = structuredClone(REBUS);
    ipuz.clues.Down[1][1] = "Call for help (3)";
    const dataTransfer = await ann.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "mini.ipuz"));
      return transfer;
    }, JSON.stringify(ipuz));
    await eventually(async () => {
      await ann.dispatchEvent("body", "dragover", { dataTransfer });
      return ann.locator(".crossword-drop").count();
    });
    await ann.dispatchEvent("body", "drop", { dataTransfer });
    await ann.getByText("Call for help (3)", { exact: true }).waitFor();
    assert.deepEqual(
      await Promise.all(
        [".square .letter", ".row-tag", ".square .loop"].map((css) => ann.locator(css).count()),
      ),
      [0, 0, 2],
    );
    await ann.getByRole("button", { name: "Share" }).click();
    assert.equal(await ann.getByLabel("a grid of their own").inputValue(), `${ann.url()}/copy`);
    await ann.keyboard.press("Escape");

    const bob = await visit(ann.url(), PHONE);
    await bob.getByRole("button", { name: "Rebus" }).tap();
    await bob.keyboard.type("heart\n");
    await ann.locator(".square", { hasText: "HEART" }).waitFor();
    await ann.locator(".chat input").fill("nearly");
    for (const [number, direction, letters] of [
      [1, "across", "hs"],
      [1, "down", "en"],
      [3, "across", "4s"],
      [2, "down", "o"],
    ]) {
      await choose(bob, { number, direction });
      await bob.keyboard.type(letters);
    }
    await ann.getByRole("button", { name: "Results" }).waitFor();
    await ann.keyboard.type(" there\n");
    await bob.locator(".chat-lines", { hasText: "nearly there" }).waitFor();
    await ann.getByRole("dialog", { name: "Solved!" }).waitFor();
    for (const page of [ann, bob]) await page.close();
  });

  await t.test("the 3D strip loads on demand, and a click on it selects a cell", async () => {
    const puzzle = await compose(server, { length: 18, width: 3 });
    const page = await visit(puzzle.url, { reducedMotion: "reduce" });
    const hasThree = () =>
      page.evaluate(() =>
        performance.getEntriesByType("resource").some(({ name }) => /scene-\w+\.js/.test(name)),
      );
    const down = puzzle.entries.find(({ direction }) => direction === "down");
    await choose(page, down);
    assert.equal(await hasThree(), false);
    await page.getByRole("button", { name: "3D" }).click();
    const canvas = page.locator("canvas[data-moving=false]");
    const { width, height } = await canvas.boundingBox();
    assert.equal(await hasThree(), true);
    // The word stands upright at the front, so its last cell is lowest.
    await canvas.click({ position: { x: width / 2, y: height * 0.8 } });
    await page.keyboard.type("z");
    await puzzle.holds(down, "..Z");
    await page.close();
  });

  await t.test("the daily puzzle opens from the home page, and prints on its paper", async () => {
    const page = await visit(server.url);
    await page.getByRole("button", { name: "Daily puzzle" }).click();
    await page.getByRole("button", { name: "Show me" }).click();
    await page.locator("dialog .band-picture").waitFor();
    await page.keyboard.press("Escape");
    await useMenu(page, "More", "Print");
    await page.getByLabel("A4").check();
    await page.getByLabel("Fold and glue").check();
    await page.locator('.paper[width="297"] .fold').first().waitFor({ state: "attached" });
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    const sheets = pdf.match(/\/MediaBox \[0 0 84[12][\d.]* 59[45][\d.]*\]/g);
    assert.equal(sheets.length, await page.locator(".paper").count());
  });
});
