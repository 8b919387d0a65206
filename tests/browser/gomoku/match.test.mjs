import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import test from "node:test";
import { assertFitsScreen, browserFor, LAN_HOST, PHONE } from "../../support/browser.mjs";
import { played } from "../../support/played-match.mjs";
import { eventually, serverFor } from "../../support/server.mjs";
import { assertStones, button, place, stoneAt, touch } from "./table.mjs";

/** A way to the server that the test can cut. */
async function cableTo(t, server) {
  const sockets = new Set();
  const cable = { isCut: false };
  const listener = createServer((near) => {
    if (cable.isCut) return near.destroy();
    const far = connect(server.port, "127.0.0.1");
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(one);
      one
        .on("error", () => {})
        .on("close", () => other.destroy())
        .pipe(other);
    }
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  cable.url = `http://${LAN_HOST}:${listener.address().port}`;
  cable.cut = () => {
    cable.isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => (cable.cut(), listener.close()));
  return cable;
}

test("two players get through a whole Swap2 match and its mishaps while a third watches", async (t) => {
  const server = await serverFor(t);
  const cable = await cableTo(t, server);
  const ann = await (await browserFor(t))(`${server.url}/gomoku`);
  const visit = await browserFor(t);

  await button(ann, "Play a friend").click();
  await ann.getByRole("combobox", { name: "Opening" }).selectOption("swap2");
  await button(ann, "Create the match").click();
  await ann.getByRole("img", { name: "QR code of the invite link" }).waitFor();
  const link = await ann.getByLabel("Invite link", { exact: true }).inputValue();
  const firstMatch = ann.url();

  const bob = await visit(link.replace(server.url, cable.url), PHONE);
  assert.match(await bob.locator(".invitation .match-terms").innerText(), /Renju.*Swap2.*20\smin/s);
  await button(bob, "Join").tap();
  const eve = await visit(firstMatch);
  const everyone = [ann, bob, eve];

  await t.test("the opening", async () => {
    for (const point of ["h8", "a1", "i8"]) await place(ann, point);
    await eventually(async () => (await bob.title()).includes("Your turn"));
    await button(bob, "Add two stones").tap();
    await bob.getByText("Place stone 4 of 5").waitFor();
    for (const point of ["a3", "j8"]) await place(bob, point);
    await button(ann, "Swap to white").click();
    await bob.locator(".player-bar.near .chip.black").waitFor();
    await place(ann, "a5");
    await assertStones(everyone, "h8 a1 i8 a3 j8 a5");
    await assertFitsScreen(bob);
  });

  await t.test("a refresh keeps the seat", async () => {
    await bob.reload();
    await place(bob, "m13");
  });

  await t.test(
    "a move made with the connection down is pending, and then played once",
    async () => {
      await place(ann, "a7");
      await stoneAt(bob, "a7").waitFor();
      cable.cut();
      await bob.getByText("Connection lost").waitFor();
      await touch(bob, "m11");
      await touch(bob, "m11");
      await bob.locator('.stone.pending[data-point="m11"]').waitFor();
      cable.isCut = false;
      await assertStones(everyone, "h8 a1 i8 a3 j8 a5 m13 a7 m11");
    },
  );

  await t.test("the server is killed", async () => {
    await server.crashAndRestart();
    await place(ann, "o1");
    await assertStones(everyone, "h8 a1 i8 a3 j8 a5 m13 a7 m11 o1");
  });

  await t.test("a takeback", async () => {
    await button(ann, "Undo").click();
    await eve.getByText("asks to take back").waitFor();
    assert.equal(await button(eve, "Accept").count(), 0);
    await button(bob, "Accept").tap();
    await assertStones(everyone, "h8 a1 i8 a3 j8 a5 m13 a7 m11");
  });

  await t.test("the result", async () => {
    await place(ann, "o3");
    await place(bob, "k8");
    await place(ann, "l8");
    await place(bob, "g8");
    for (const page of everyone) {
      const dialog = page.getByRole("dialog", { name: /Black wins/ });
      await dialog.getByRole("img", { name: "The winning line: g8 h8 i8 j8 k8" }).waitFor();
    }
  });

  await t.test("the rematch, which the other player opens", async () => {
    await button(ann, "Rematch").click();
    await bob.getByRole("dialog").getByRole("button", { name: "Accept" }).tap();
    await eve.getByRole("dialog").getByRole("link", { name: "Go to the rematch" }).click();
    await place(bob, "g7");
    await assertStones(everyone, "g7");
    assert.notEqual(ann.url(), firstMatch);
  });
});

test("on one device, by keyboard: Soosyrv-8 is guided, and a forbidden point explained", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/gomoku`);
  await button(page, "Two on this device").click();
  await page.getByRole("combobox", { name: "Opening" }).selectOption("soosyrv8");
  await button(page, "Start").click();
  await page.getByRole("application").focus();
  await page.keyboard.press("Enter");
  await stoneAt(page, "h8").waitFor();
  await place(page, "h9");
  await place(page, "h7");
  await page.getByText("Shogetsu (D8)").waitFor();
  await button(page, "Play white").press("Enter");
  await page.locator('.match-board:not([aria-busy="true"]) > .board:focus').waitFor();
  await page.keyboard.type("h6\n");
  await button(page, "2").click();
  await button(page, "Play black").click();
  await page.getByText("0 marked").waitFor();
  await touch(page, "g8");
  await touch(page, "i7");
  await page.getByText("i7 is symmetric").waitFor();
  await touch(page, "i9");
  await button(page, "Offer these moves").click();
  await page.getByText("Pick the lettered point").waitFor();
  for (const point of ["g8", "a1", "i9", "a3", "i10", "a5"]) await place(page, point);

  await page.locator('.board-forbidden[data-point="i8"]').waitFor({ state: "attached" });
  await page.getByRole("application").focus();
  await page.keyboard.type("i8\n");
  await page.locator(".explanation", { hasText: /double.three/i }).waitFor();
  assert.equal(await page.locator(".proof-outline").count(), 2);

  await page.getByRole("application").blur();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await assertStones([page], "h8");
  await button(page, "Restart").click();
  await button(page, "Clear the board").click();
  await page.getByText("No moves yet").waitFor();
});

test("on a short phone what is asked is in sight, and no double tap gives anything away", async (t) => {
  const server = await serverFor(t);
  const short = { ...PHONE, viewport: { width: 375, height: 553 } };
  const rival = await server.guest("Bo");
  const { id, invite } = await rival.post("/matches", { opening: "swap2", visibility: "private" });
  const act = (name, args = {}) => rival.post(`/matches/${id}/${name}`, args);
  const page = await (await browserFor(t))(`${server.url}/gomoku/${id}#invite=${invite}`, short);
  async function assertInSight(locator) {
    await locator.waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    const { y, height } = await locator.boundingBox();
    assert.ok(y + height <= short.viewport.height, `it ends at ${y + height}`);
  }
  await button(page, "Join").tap();
  await page.locator(".match.playing").waitFor();
  for (const point of ["h8", "a1", "i8"]) await act("move", { point });
  await assertInSight(button(page, "Add two stones"));
  await button(page, "Play white").tap();
  await place(page, "a3");
  await act("move", { point: "j9" });
  await act("draw");
  await assertInSight(button(page, "Accept"));
  await button(page, "Decline").dblclick();
  await button(page, "Decline").waitFor({ state: "detached" });
  await rival.get(`/matches/${id}`);
  assert.equal(await page.locator(".toast.bad").count(), 0);

  for (const name of ["Pass", "Draw", "Resign"]) {
    await button(page, name).dblclick();
    await button(page.getByRole("dialog"), "Cancel").tap();
  }
  const { moves, proposals, status } = await rival.get(`/matches/${id}`);
  assert.deepEqual([moves.length, proposals, status], [5, {}, "playing"]);

  await page.route("**/export*", (route) =>
    route.fulfill({ status: 429, json: { code: "rate_limited", detail: "" } }),
  );
  await button(page, "Share").tap();
  await button(page, "SGF").tap();
  await page.getByRole("dialog").getByText("That was too fast").waitFor();
  await button(page, "Close").tap();

  const chat = page.locator(".chat input");
  await chat.fill("good");
  await act("resign");
  await page.locator(".match.over").waitFor();
  await page.keyboard.type(" game");
  assert.equal(await chat.inputValue(), "good game");
  await page.keyboard.press("Enter");

  await page.getByRole("dialog").getByRole("button", { name: "Rematch" }).tap();
  await page.getByRole("dialog").getByText("You have offered a rematch").waitFor();
  await page.getByRole("dialog").getByRole("link", { name: "Lobby" }).tap();
  await act("accept", { proposal: "rematch" });
  await page.getByText("The rematch has begun").waitFor();

  await page.locator(`.room-card[href$="${id}"]`).tap();
  await button(page, "Share").tap();
  await button(page, "Remove from my games").tap();
  await button(page, "Remove").tap();
  await page.locator(".room-card").first().waitFor();
  assert.equal(await page.locator(`.room-card[href$="${id}"]`).count(), 0);
  assert.equal((await rival.get(`/matches/${id}`)).status, "over");
});

test("a private match's watcher follows its rematch, and a player finds the latest game first", async (t) => {
  const server = await serverFor(t);
  const page = await (await browserFor(t))(`${server.url}/gomoku`);
  await button(page, "Play a friend").waitFor();
  const asMe = async (path, data = {}) =>
    (
      await page.request.post(`${server.url}/api/v1/${path}`, {
        data,
        headers: { origin: server.url },
      })
    ).json();
  const first = await asMe("matches", { opponent: "self" });
  for (let i = 0; i < 7; i++) await asMe("matches", { opponent: "self" });
  await asMe(`matches/${first.id}/move`, { point: "h8" });
  await page.reload();
  await page.locator(`.room-card:first-child[href$="${first.id}"]`).waitFor();

  const { id, black, white } = await played(server, ["h8", "h9"], { visibility: "private" });
  const { watch_invite } = await black.get(`/matches/${id}`);
  await page.goto(`${server.url}/gomoku/${id}#invite=${watch_invite}`);
  await stoneAt(page, "h9").waitFor();
  await black.post(`/matches/${id}/resign`);
  await black.post(`/matches/${id}/rematch`);
  await white.post(`/matches/${id}/accept`, { proposal: "rematch" });
  await page.getByRole("dialog").getByRole("link", { name: "Go to the rematch" }).click();
  await page.locator(".match.playing").waitFor();
});
