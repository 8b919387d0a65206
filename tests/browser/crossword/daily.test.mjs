import assert from "node:assert/strict";
import test from "node:test";
import { PASSWORD } from "../../support/accounts.mjs";
import { assertFitsScreen, browserFor, button, callerOf, PHONE } from "../../support/browser.mjs";
import { answersTo } from "../../support/dailies.mjs";
import { serverFor } from "../../support/server.mjs";

test("the daily's calendar, on a phone in the first time zone", async (t) => {
  const server = await serverFor(t);
  const timezoneId = "Pacific/Kiritimati";
  const date = new Date().toLocaleDateString("sv", { timeZone: timezoneId });
  const cells = await answersTo(server, { date });
  const page = await (await browserFor(t))(`${server.url}/crossword`, { ...PHONE, timezoneId });
  const ann = await callerOf(page, server);
  await ann.post("/account", { login: "Ann <b>", password: PASSWORD });
  await page.getByRole("link", { name: "Past days" }).tap();
  await button(page, "Start the puzzle").tap();
  await page.getByRole("timer").waitFor();
  await ann.post(`/crosswords/${page.url().split("/").at(-1)}/write`, { cells });

  const shared = await page.locator("dialog .daily-result").textContent();
  const link = `${server.url}/crossword/daily?date=${date}&language=en`;
  assert.equal(shared, `gridhall daily ${date}\n0:00 · unaided\n${"🟩".repeat(17)}\n${link}`);
  await page.getByRole("link", { name: "Calendar and fastest times" }).tap();
  await page.locator(".is-streak[aria-current=date][aria-pressed=true]").waitFor();
  await button(page, "List my times").tap();
  await page.locator(".daily-fastest").getByText("Ann <b>").waitFor();
  await assertFitsScreen(page);

  await button(page, "Previous month").tap();
  await page.locator(".daily-calendar button").first().tap();
  await page.getByText("Nobody is listed for this day.").waitFor();
  assert.equal((await ann.get("/dailies")).days.length, 1, "choosing a day opened it");
});
