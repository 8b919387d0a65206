import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";
import { browserFor, button, callerOf, PHONE } from "../../support/browser.mjs";
import { REBUS } from "../../support/crossword-files.mjs";
import { decodeGif, decodePng } from "../../support/pictures.mjs";
import { serverFor } from "../../support/server.mjs";

/** Another origin on the same host, to whose frames the browser does send gridhall's cookie. */
async function otherSite(t) {
  const site = createServer((request, response) => {
    const html = new URL(request.url, "http://host").searchParams.get("html");
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<meta name="viewport" content="width=device-width">${html}`);
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  t.after(() => site.close().closeAllConnections());
  return (html) => `http://127.0.0.1:${site.address().port}/?${new URLSearchParams({ html })}`;
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

test("rooms in another site's frames", async (t) => {
  const server = await serverFor(t);
  const [visit, pageWith] = [await browserFor(t), await otherSite(t)];
  const page = await visit(server.url);
  const ann = await callerOf(page, server);
  const frame = page.frameLocator("iframe");
  const framing = (path) => pageWith(`<iframe src="${server.url}/${path}" height=500></iframe>`);

  await t.test("Share gives a match's snippet and pictures, and the frame is live", async () => {
    const { id } = await ann.post("/matches", { opponent: "self" });
    await ann.post(`/matches/${id}/move`, { point: "h8" });
    await page.goto(`${server.url}/gomoku/${id}`);
    await button(page, "Share").click();
    const snippet = await page.getByLabel("Embed in a page").inputValue();
    assert.equal(decodePng(await downloaded(page, "Picture (PNG)")).width, 800);
    assert.equal(decodeGif(await downloaded(page, "Animation (GIF)")).length, 2);

    await page.goto(pageWith(snippet));
    await frame.getByRole("heading", { name: "White to move" }).waitFor();
    await ann.post(`/matches/${id}/move`, { point: "h9" });
    await frame.locator(".stone[data-point=h9]").waitFor();
    assert.equal(await frame.getByRole("link").getAttribute("href"), `${server.url}/gomoku/${id}`);

    await ann.post(`/matches/${id}/share`, { visibility: "private" });
    await frame.getByText("This is private").waitFor();
    assert.equal(await frame.locator(".stone").count(), 0);
    await page.reload();
    await frame.getByText("This is private").waitFor();
  });

  await t.test("a world's picture is of the place that is looked at", async () => {
    const { id } = await ann.post("/worlds", { pattern: "2o$2o!" });
    const hasCells = [];
    for (const place of ["", "#x=5000&y=0&scale=10"]) {
      await page.goto(`${server.url}/life/${id}${place}`);
      await page.reload();
      await page.getByRole("application").waitFor();
      await button(page, "Share").click();
      const { data } = decodePng(await downloaded(page, "Picture (PNG)"));
      hasCells.push(data.includes("68e8d2", "hex"));
    }
    assert.deepEqual(hasCells, [true, false]);
  });

  await t.test("a puzzle's frame is sent no letter", async () => {
    const { id } = await ann.post("/crosswords/import", { ipuz: JSON.stringify(REBUS) });
    const write = (x) => ann.post(`/crosswords/${id}/write`, { cells: [{ x, y: 0, letter: "Ж" }] });
    let heard = "";
    page.on("websocket", (link) => link.on("framereceived", ({ payload }) => (heard += payload)));
    await write(0);
    await page.goto(framing(`embed/crossword/${id}`));
    await frame.getByText("Firesides").waitFor();
    await write(1);
    await frame.getByText("2 of 8 cells filled").waitFor();
    assert.match(heard, /Firesides/);
    assert.doesNotMatch(heard, /Ж|HEART/);
  });

  await t.test("a world runs on a stranger's phone, who is left nothing", async () => {
    const { id } = await ann.post("/worlds", { pattern: "bo$2bo$3o!" });
    const phone = await visit(framing(`embed/life/${id}?lang=zh&theme=dark`), PHONE);
    const world = phone.frameLocator("iframe");
    await world.getByText("未命名世界").waitFor();
    await ann.post(`/worlds/${id}/step`, { generations: 77 });
    await world.locator("[data-count=generation]", { hasText: "77" }).waitFor();
    assert.deepEqual(await phone.context().storageState(), { cookies: [], origins: [] });
  });

  await t.test("the rest of the site is refused", async () => {
    const refusal = page.waitForEvent("console", (line) => /frame-ancestors/.test(line.text()));
    await page.goto(framing("account"));
    await refusal;
  });
});
