// axe-core's rules for WCAG 2.1 A and AA, on every page.
import assert from "node:assert/strict";
import test from "node:test";
import axe from "axe-core";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  DESKTOP,
  SHORT_PHONE,
} from "../../support/browser.mjs";
import { runCli, serverFor } from "../../support/server.mjs";
import { Tournament } from "../../support/tournament.mjs";

const RULES = {
  runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
  resultTypes: ["violations"],
};

const SETTINGS = {
  "on a desktop, light, in English": DESKTOP,
  "on a phone, dark, in Chinese": { ...SHORT_PHONE, colorScheme: "dark", locale: "zh-CN" },
};

/** Each page's path, with something that it shows once it has loaded. */
async function pagesOf(caller) {
  const made = async (collection, args) => (await caller.post(`/${collection}`, args)).id;
  const world = await made("worlds", { pattern: "bo$2bo$3o!", visibility: "public" });
  const match = await made("matches", { opponent: "self" });
  await caller.post(`/matches/${match}/move`, { point: "h8" });
  await caller.post(`/matches/${match}/chat`, { text: "hello" });
  const crossword = await made("crosswords", { length: 12, width: 5, seed: 1 });
  const cup = await Tournament.open(caller.server, 3, {}, caller);
  await cup.send("start");
  return {
    "": ".room-card",
    account: "form",
    admin: ".admin-room",
    docs: ".api-entry",
    "life/no/such/page": ".notice:not(.loading)",
    life: ".room-card",
    [`life/${world}`]: "canvas",
    gomoku: "h1",
    "gomoku/rules": "h1",
    "gomoku/analysis": ".board",
    [`gomoku/${match}`]: ".stone",
    [`gomoku/${await made("matches", {})}`]: "input[readonly]",
    [`tournaments/${cup.id}`]: ".standings",
    crossword: ".room-card",
    "crossword/daily": ".daily-calendar",
    "account#reset": "form",
    [`crossword/${crossword}`]: ".square",
    [`embed/life/${world}`]: "canvas",
    [`embed/gomoku/${match}`]: ".stone",
    [`embed/crossword/${crossword}`]: ".square",
    [`crossword/${crossword}/print`]: "main img, main svg:not(.icon)",
    [`gomoku/studies/${await made("studies", { name: "Lesson" })}`]: ".study-state",
    "gomoku/tactics": ".tactics",
    [`crossword/draft/${await made("drafts", { length: 12, width: 5 })}`]: ".square",
  };
}

async function faultsOf(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((rules) => window.axe.run(rules), RULES);
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

test("every page passes axe-core", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  for (const [name, device] of Object.entries(SETTINGS)) {
    await t.test(name, async () => {
      const page = await visit(server.url, { ...device, reducedMotion: "reduce" });
      const caller = await callerOf(page, server);
      await caller.post("/me/code", {
        code: runCli(["admin", "--data", server.data]).stdout.trim(),
      });
      const faults = [];
      for (const [path, sign] of Object.entries(await pagesOf(caller))) {
        await page.goto(`${server.url}/${path}`);
        await page.locator(sign).first().waitFor();
        await assertFitsScreen(page);
        faults.push(...(await faultsOf(page)).map((fault) => `/${path}: ${fault}`));
      }
      await page.locator(".site-header > button").click();
      faults.push(...(await faultsOf(page)).map((fault) => `settings: ${fault}`));
      assert.deepEqual(faults, []);
    });
  }

  await t.test("with text at twice its size, Settings stays on a phone's screen", async () => {
    const page = await visit(`${server.url}/account`, SHORT_PHONE);
    await page.addStyleTag({ content: "html { font-size: 200% } body { font-size: 30px }" });
    await page.locator("form").first().waitFor();
    const { x, width } = await button(page, "Settings").boundingBox();
    assert.ok(width >= 40 && x + width <= SHORT_PHONE.viewport.width);
    await assertFitsScreen(page);
  });
});
