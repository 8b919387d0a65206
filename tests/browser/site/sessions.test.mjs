import assert from "node:assert/strict";
import test from "node:test";
import { browserFor, button, callerOf, DESKTOP, LAN_HOST } from "../../support/browser.mjs";
import { makeCertificate } from "../../support/certificate.mjs";
import { adminOf, eventually, serverFor } from "../../support/server.mjs";

const PASSWORD = "long enough";
const nameIn = (page) => page.locator(".own-name").textContent();
const isNamed = (page, name) => eventually(async () => (await nameIn(page)) === name);

async function submitLogin(page, action, login) {
  const form = page.locator("form", { has: button(page, action) });
  await form.getByLabel("Name").fill(login);
  await form.getByLabel("Password").fill(PASSWORD);
  await button(page, action).click();
  await page.getByText(`You are signed in as ${login}.`).waitFor();
}

async function tabBeside(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

test("sessions in the browser", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const site = server.url.replace("127.0.0.1", LAN_HOST);

  await t.test("making an account keeps the chosen name", async () => {
    const page = await visit(`${site}/account`);
    await button(page, "Settings").click();
    await page.getByLabel("Your name").fill("Ann of Avonlea");
    await button(page, "Save").click();
    await isNamed(page, "Ann of Avonlea");
    await page.keyboard.press("Escape");
    await submitLogin(page, "Create an account", "ann");
    assert.equal(await nameIn(page), "Ann of Avonlea");
  });

  await t.test("a second tab follows a sign-in, with its game, and a sign-out", async () => {
    const page = await visit(`${site}/account`);
    const { id } = await (await callerOf(page, server)).post("/matches", { opponent: "self" });
    const tab = await tabBeside(page, `${site}/gomoku/${id}`);
    await tab.getByPlaceholder("Say something").waitFor();
    // The guest's sockets close well before the new cookie arrives.
    await page.route("**/sessions", async (route) => {
      const [{ name, value }] = await page.context().cookies();
      const init = {
        method: "POST",
        body: route.request().postData(),
        headers: { cookie: `${name}=${value}` },
      };
      const answer = await fetch(`${server.url}/api/v1/sessions`, init);
      await page.waitForTimeout(700);
      await route.fulfill({
        status: answer.status,
        headers: Object.fromEntries(answer.headers),
        body: await answer.text(),
      });
    });
    await submitLogin(page, "Sign in", "ann");
    await isNamed(tab, "Ann of Avonlea");
    await tab.getByPlaceholder("Say something").fill("it is me");
    await tab.keyboard.press("Enter");
    await tab.locator(".chat-lines p", { hasText: "Ann of Avonlea it is me" }).waitFor();
    assert.equal((await (await callerOf(tab, server)).get(`/matches/${id}`)).role, "owner");

    await button(page, "Sign out").click();
    await eventually(async () => (await nameIn(page)) !== "Ann of Avonlea");
    await isNamed(tab, await nameIn(page));
  });

  await t.test("two servers on one host keep their own players", async (t) => {
    const other = await serverFor(t);
    const page = await visit(server.url);
    const { player } = await callerOf(page, server);
    await page.goto(other.url);
    await page.locator(".starter").first().waitFor();
    await page.goto(server.url);
    await isNamed(page, player.name);
    assert.equal((await page.context().cookies()).length, 2);
  });

  await t.test("a banned person can sign out", async () => {
    const page = await visit(site);
    const { player } = await callerOf(page, server);
    await (await adminOf(server)).post("/admin/bans", { player: player.id });
    await page.getByText("An admin has banned you").waitFor();
    await page.reload();
    await button(page, "Sign out").click();
    await page.locator(".starter").first().waitFor();
  });

  await t.test("an invite that is pasted into the open tab counts", async () => {
    const owner = await server.guest();
    const { id, watch_invite } = await owner.post("/worlds", {
      name: "Den",
      visibility: "private",
    });
    const page = await visit(`${site}/life/${id}`);
    await page.getByText("This is private.").waitFor();
    await page.goto(`${site}/life/${id}#invite=${watch_invite}`);
    await page.getByRole("heading", { name: "Den" }).waitFor();
  });

  await t.test("when replies are lost, trying again makes nothing twice", async () => {
    const page = await visit(`${server.url}/account`);
    const caller = await callerOf(page, server);
    let losses = 3;
    await page.route("**/tokens", async (route) => {
      if (route.request().method() !== "POST" || losses-- <= 0) return route.continue();
      await route.fetch();
      await route.abort();
    });
    await page.getByLabel("What is it for?").fill("bot");
    await button(page, "Create a token").click();
    await page.getByText("The server cannot be reached").waitFor();
    await button(page, "Create a token").click();
    const token = await page.getByLabel("Copy it now").inputValue();
    assert.equal((await caller.get("/tokens")).items.length, 1);
    const me = await server.nobody.request("GET", "/me", undefined, {
      authorization: `Bearer ${token}`,
    });
    assert.equal(me.body.player.id, caller.player.id);
  });

  await t.test("signing in over TLS, and playing over a secure socket", async (t) => {
    const secure = await serverFor(t, { flags: makeCertificate().flags });
    const open = () => visit(`${secure.url}/account`, { ...DESKTOP, ignoreHTTPSErrors: true });
    await submitLogin(await open(), "Create an account", "bob");
    const page = await open();
    await submitLogin(page, "Sign in", "bob");
    const [cookie] = await page.context().cookies();
    assert.deepEqual([cookie.secure, cookie.httpOnly], [true, true]);
    const id = await page.evaluate(async () => {
      const answer = await fetch("api/v1/matches", { method: "POST", body: '{"opponent":"self"}' });
      return (await answer.json()).id;
    });
    await page.goto(`${secure.url}/gomoku/${id}`);
    await page.getByPlaceholder("Say something").fill("over TLS");
    await page.keyboard.press("Enter");
    await page
      .locator(".chat-lines p", { hasText: "over TLS" })
      .getByLabel("Has an account")
      .waitFor();
  });
});
