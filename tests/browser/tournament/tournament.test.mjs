import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  confirm,
  PHONE,
} from "../../support/browser.mjs";
import { serverFor } from "../../support/server.mjs";
import { Tournament } from "../../support/tournament.mjs";

const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

test("an organiser runs a private Swiss, and a player on a phone is taken to each board", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const desk = await visit(`${server.url}/tournaments`);
  await button(desk, "New tournament").click();
  await desk.getByLabel("Name", { exact: true }).fill("Club <b>night</b>");
  await desk.getByLabel("Starting moves").fill("H8, h9");
  await desk.locator("summary").click();
  await choose(desk, "Private");
  await button(desk, "Create the tournament").click();
  const link = await desk.getByLabel("Entry link", { exact: true }).inputValue();
  await desk.getByRole("heading", { name: "Club <b>night</b>" }).waitFor();

  const phone = await visit(link, { ...PHONE, locale: "zh-CN" });
  await button(phone, "报名").click();
  await button(phone, "退赛").waitFor();
  const [, id, invite] = /tournaments\/(\w+)#invite=(\w+)/.exec(link);
  const player = await callerOf(phone, server);
  const it = new Tournament(await callerOf(desk, server), { id, invite });
  it.players.push(player);
  for (const name of ["Ann", "Bob", "Cyd"]) await it.enter(await server.guest(name));
  await desk.getByRole("cell", { name: "Cyd", exact: true }).waitFor();
  await button(desk, "Start the tournament").click();
  await phone.waitForURL(/gomoku/);
  const [own, other] = await it.pairings();
  assert.ok(phone.url().endsWith(own.match));

  await choose(desk, "Boards");
  await it.move(other, "i9");
  const tile = desk.locator(".wall-tile").last();
  await tile.locator(".stone").nth(2).waitFor();
  await button(tile, "Set result").click();
  await choose(desk, "Draw");
  await button(desk, "Save").click();
  await it.resign(own);
  await button(desk, "Start round 2").dblclick();
  await desk.getByText("Round 2 of 2").waitFor();
  const [second] = await it.pairings();
  await phone.waitForURL(new RegExp(second.match));

  await it.playRound();
  await phone.locator(".match-panel").getByRole("link", { name: "比赛" }).click();
  await phone.getByRole("heading", { name: /冠军/ }).waitFor();
  for (const view of ["积分榜", "棋盘", "成绩表"]) {
    await choose(phone, view);
    await assertFitsScreen(phone);
  }
  await phone.locator(`a[href="gomoku/${other.match}"]`).first().click();
  await phone.locator(".match .stone").nth(2).waitFor();

  await choose(desk, "Standings");
  assert.deepEqual(await desk.locator("td.points").count(), 4);
  const [file] = await Promise.all([
    desk.waitForEvent("download"),
    button(desk, "Games (SGF)").click(),
  ]);
  assert.equal((await readFile(await file.path(), "utf8")).match(/GM\[4\]/g).length, 4);
});

test("standings move by themselves, and a player withdraws and comes back", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/tournaments`, PHONE);
  const it = await Tournament.open(server, 2, { system: "round_robin", pause_s: 600 });
  await it.enter(await callerOf(page, server));
  await it.send("start");
  await it.playRound();
  await page.goto(`${server.url}/tournaments/${it.id}`);
  await page.getByText(/Round 2 starts in \d+:\d\d/).waitFor();
  const [{ match }] = await it.pairings();
  await it.send("correct", { match, result: "draw" });
  await page.locator("td.points", { hasText: "½" }).nth(1).waitFor();
  await button(page, "Withdraw").click();
  await confirm(page, "Withdraw");
  await button(page, "Come back").click();
  await button(page, "Withdraw").waitFor();
});
