import assert from "node:assert/strict";
import test from "node:test";
import { browserFor, button, callerOf } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

test("chat", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest("Ann");
  const { id } = await ann.post("/matches", { opponent: "self" });
  const say = (text) => ann.post(`/matches/${id}/chat`, { text });
  const page = await (await browserFor(t))(`${server.url}/gomoku/${id}`);
  const [field, log] = [page.getByPlaceholder("Say something"), page.locator(".chat-lines")];

  await t.test("a second line goes out before the first is confirmed", async () => {
    await field.click();
    server.child.kill("SIGSTOP");
    await page.keyboard.type("one\ntwo\nthr").finally(() => server.child.kill("SIGCONT"));
    await log.getByText("two").waitFor();
    const { chat } = await ann.get(`/matches/${id}`);
    assert.deepEqual(
      chat.map(({ text }) => text),
      ["one", "two"],
    );
    assert.equal(await field.inputValue(), "thr");
  });

  await t.test("a refused line comes back, with the reason", async () => {
    await field.fill("left\u202eright");
    await field.press("Enter");
    await page.getByText("“Text” must be one line of plain text.").waitFor();
    assert.equal(await field.inputValue(), "left\u202eright");
  });

  await t.test("a new line moves only a reader who is at the end", async () => {
    const hidden = () => log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
    for (let i = 0; i < 40; i++) await say(`line ${i}`);
    await log.getByText("line 39").waitFor();
    assert.ok((await hidden()) < 2);
    await log.evaluate((it) => it.scrollTo(0, 30));
    await say("news");
    await button(page, "New messages").waitFor();
    assert.equal(await log.evaluate((it) => it.scrollTop), 30);
    await button(page, "New messages").click();
    await button(page, "New messages").waitFor({ state: "detached" });
    await eventually(async () => (await hidden()) < 2);
  });

  await t.test("an account is told from a guest of the same name", async () => {
    await ann.post("/account", { login: "Ann", password: "long enough" });
    await say("the real one");
    await (await server.guest("Ann")).post(`/matches/${id}/chat`, { text: "the other" });
    await log.getByText("the other").waitFor();
    const marks = (text) =>
      log.locator("p", { hasText: text }).getByLabel("Has an account").count();
    assert.deepEqual([await marks("the real one"), await marks("the other")], [1, 0]);
  });

  await t.test("the end of the match waits for someone who is typing", async () => {
    const { id, invite } = await ann.post("/matches", { color: "black" });
    const bob = await callerOf(page, server);
    await bob.post(`/matches/${id}/join`, { invite });
    await ann.post(`/matches/${id}/move`, { point: "h8" });
    await bob.post(`/matches/${id}/move`, { point: "h9" });
    await page.goto(`${server.url}/gomoku/${id}`);
    await field.fill("well");
    await ann.post(`/matches/${id}/resign`);
    await page.getByText("resigned").first().waitFor();
    await page.keyboard.type(" played\n");
    await log.getByText("well played").waitFor();
    await page.getByRole("dialog").waitFor();
    await page.keyboard.press("Space");
    assert.ok(await page.getByRole("dialog").isVisible());
  });
});
