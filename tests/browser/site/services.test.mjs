// Notices, challenges, sign-in links, and a service's part of the account page.
import assert from "node:assert/strict";
import test from "node:test";
import { accountOf, managedBy, PASSWORD, seat } from "../../support/accounts.mjs";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  confirm,
  PHONE,
} from "../../support/browser.mjs";
import { receiverFor } from "../../support/receiver.mjs";
import { serverFor } from "../../support/server.mjs";

test("the header tells of a challenge and a turn, until they are answered", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(server.url, PHONE);
  const [me, ann] = [await callerOf(page, server), await server.guest("Ann")];
  const [declined, accepted] = [await seat(ann, ann, me), await seat(ann, ann, me)];
  await button(page, "2 notices").click();
  await assertFitsScreen(page);
  await button(page, "Decline").last().click();
  await button(page, "1 notice").waitFor({ state: "attached" });
  assert.equal((await ann.get(`/matches/${declined.id}`)).result.reason, "declined");
  await button(page, "Accept").click();
  await page.waitForURL(`**/gomoku/${accepted.id}`);

  await page.goto(`${server.url}/life`);
  await ann.post(`/matches/${accepted.id}/move`, { point: "h8" });
  await button(page, "1 notice").waitFor();
  await button(page, "1 notice").click();
  await page.getByRole("link", { name: /Your turn against Ann/ }).waitFor();
  await me.post(`/matches/${accepted.id}/move`, { point: "h9" });
  const third = await seat(ann, me, ann);
  await page.goto(`${server.url}/gomoku/${third.id}`);
  await button(page, "1 notice").waitFor();
  await button(page, "Accept").click();
  await page.locator(".match.playing").waitFor();
  await page.locator(".bell").waitFor({ state: "detached" });
});

test("a link waits for a tap, asks before it takes a guest's games, and works once", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const club = await accountOf(server, "Club");
  const { player } = await managedBy(club, "7", "Ann");
  const { path } = await club.post("/managed-players/link", { player: player.id });
  const page = await visit(server.url, PHONE);
  const { id } = await (await callerOf(page, server)).post("/matches", { opponent: "self" });
  await page.goto(`${server.url}/${path}&to=gomoku/${id}`);
  await button(page, "Continue as Ann").waitFor();
  await button(page, "Continue as Ann").click();
  await page.getByText(/will become Ann's/).waitFor();
  await confirm(page, "Continue as Ann");
  await page.waitForURL(`${server.url}/gomoku/${id}`);
  const signedIn = await callerOf(page, server);
  assert.deepEqual((await signedIn.get(`/matches/${id}`)).owner, player);
  assert.deepEqual(signedIn.player, player);

  const late = await visit(`${server.url}/${path}`, { ...PHONE, locale: "zh-CN" });
  await late.getByText("这个登录链接已用过或已过期").waitFor();
});

test("an account adds and tests a webhook, and makes a player a link", async (t) => {
  const server = await serverFor(t, { flags: ["--webhook-allow", "127.0.0.1"] });
  const receiver = await receiverFor(t);
  const page = await (await browserFor(t))(`${server.url}/account`, PHONE);
  await (await callerOf(page, server)).post("/account", { login: "club", password: PASSWORD });
  await page.getByLabel("Address to post to").fill("club.example");
  await button(page, "Add a webhook").click();
  await page.getByText(/starts with https/).waitFor();
  await page.getByLabel("Address to post to").fill(receiver.url);
  await button(page, "Add a webhook").click();
  assert.match(await page.getByLabel(/Signing secret/).inputValue(), /^whsec_/);
  await button(page, "Send a test").click();
  await button(page, "Deliveries").click();
  await page.getByRole("dialog").getByText("attempt 1").waitFor();
  assert.equal(receiver.posts[0].item.type, "test");
  await button(page, "Close").click();

  await page.getByLabel("Their id in your system").fill("pupil-7");
  await button(page, "Add a player").click();
  await button(page, "Sign-in link").click();
  assert.match(await page.getByLabel(/Works once/).inputValue(), /\/account#link=\w+$/);
  await assertFitsScreen(page);
});
