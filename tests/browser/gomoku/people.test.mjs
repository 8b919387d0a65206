import assert from "node:assert/strict";
import test from "node:test";
import { accountOf, PASSWORD, seat } from "../../support/accounts.mjs";
import { assertFitsScreen, browserFor, callerOf, confirm, PHONE } from "../../support/browser.mjs";
import { serverFor } from "../../support/server.mjs";
import { assertStones, button } from "./table.mjs";

test("a member challenges, moves through their games, and finds them in a profile", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/gomoku`, PHONE);
  const [ann, bob] = [await callerOf(page, server), await accountOf(server, "Bob")];
  await ann.post("/account", { login: "Ann", password: PASSWORD });
  await bob.post("/account/bot");
  await page.reload();

  await button(page, "Challenge by name").click();
  await page.getByLabel("Find a player").fill("bo");
  await button(page, "Challenge").click();
  for (const choice of ["Days", "14", "Rated"])
    await page.getByRole("dialog").getByLabel(choice, { exact: true }).check();
  await button(page, "Send the challenge").click();
  await page.waitForURL(/gomoku\/\w/);
  const first = `/matches/${page.url().split("/").at(-1)}`;
  const { rated, clock } = await bob.post(`${first}/join`);
  assert.deepEqual([rated, clock.days_per_move], [true, 14]);

  const second = await seat(bob, ann, bob, { clock: { days_per_move: 1 } });
  await ann.post(`/matches/${second.id}/join`);
  await page.getByRole("link", { name: "Next game to move (1)" }).click();
  await page.waitForURL(`**/${second.id}`);
  await page.getByRole("link", { name: "Next game to move (1)" }).click();
  await bob.post(`${first}/resign`);
  await page.getByText("1500? +162").waitFor();

  await page.getByRole("link", { name: "BOT Bob" }).click();
  await page.getByText("Against you: 0 won, 0 drawn, 1 lost").waitFor();
  await page.getByRole("img", { name: "Renju rating, from 1500 to 1338?" }).waitFor();
  await page.getByText("Filters", { exact: true }).click();
  await page.getByRole("combobox", { name: "Result" }).selectOption("win");
  await page.getByText("No match to show.").waitFor();
  await assertFitsScreen(page);
  const overflows = (tiles) => tiles.map((tile) => tile.scrollWidth > tile.clientWidth);
  const tiles = page.locator(".rating-tiles button");
  assert.deepEqual(await tiles.evaluateAll(overflows), [false, false, false]);
  await page.getByRole("link", { name: "Clear the filters" }).click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download as SGF").click(),
  ]);
  assert.equal(file.suggestedFilename(), `games-${bob.player.id}.sgf`);

  await button(page, "Block").click();
  await confirm(page, "Block");
  await button(page, "Unblock").waitFor();
  await page.getByRole("link", { name: "Players and ratings" }).click();
  await page.getByRole("cell", { name: "1662?" }).waitFor();

  await page.goto(`${server.url}/gomoku?position=h8,h9,pass,i9&rule=freestyle&size=15`);
  await button(page, "Start").click();
  await page.waitForURL(/gomoku\/\w/);
  await assertStones([page], "h8 h9 i9");
});
