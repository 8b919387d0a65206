import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsScreen, browserFor, button, SHORT_PHONE } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

const placeOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

test("the census in the browser", async (t) => {
  const server = await serverFor(t, { flags: ["--step-ms", "60000"] });
  const visit = await browserFor(t);
  const owner = await server.guest();
  const { id } = await owner.post("/worlds", {
    pattern: "#CXRLE Pos=0,0\nx = 5, y = 4\nbo2bo$o$o3bo$4o!",
  });
  const path = `/worlds/${id}`;
  await owner.post(`${path}/stamp`, { pattern: "2o$2o!", x: 700, y: 300 });
  const ann = await visit(`${server.url}/life/${id}#x=2&y=2&scale=20`);
  const bob = await visit(`${server.url}/life/${id}`, { ...SHORT_PHONE, locale: "zh-CN" });

  await t.test("a selection is identified", async () => {
    await button(ann, "Select").click();
    const { x, y, width, height } = await ann.locator("canvas").boundingBox();
    await ann.mouse.move(x + width / 2 - 100, y + height / 2 - 100);
    await ann.mouse.down();
    await ann.mouse.move(x + width / 2 + 100, y + height / 2 + 100);
    await ann.mouse.up();
    await button(ann, "Identify").click();
    const card = ann.locator(".census-identity");
    await card.getByText("Spaceship, c/2 orthogonal, period 4").waitFor();
    await card.getByText("xq4_6frc").waitFor();
    await ann.keyboard.press("Escape");
  });

  await t.test("choosing an object flies the view to it", async () => {
    await ann.getByText("2 objects at generation 0.").waitFor();
    await ann.getByRole("button", { name: /block.*1 in 3\.2/ }).click();
    await eventually(() => placeOf(ann).get("x") === "701" && placeOf(ann).get("y") === "301");
  });

  await t.test("a rare object is announced, and its link replays its birth", async () => {
    await button(ann, "Census").click();
    await owner.post(`${path}/step`, { generations: 40 });
    await owner.post(`${path}/stamp`, { pattern: "10o!", x: 100, y: 100 });
    await owner.post(`${path}/step`, { generations: 200 });
    await ann.getByText("Rare find: pentadecathlon, born at generation 42").waitFor();
    await ann.getByText("Settled since generation 42").waitFor();
    await button(bob, "普查").tap();
    await bob.getByRole("listitem").getByText("诞生于第 42 代").waitFor();
    await assertFitsScreen(bob);
    await bob.goto("about:blank");
    await bob.goto(`${server.url}/${(await owner.get(path)).finds[0].replay}`);
    await bob
      .locator("[data-count=generation]")
      .getByText(/^(2|3|4)\d$/)
      .waitFor();
    assert.equal(placeOf(bob).get("x"), "104");
    await bob.goto("about:blank");
  });

  await t.test("a file is identified, and a search opens a find's soup", async () => {
    await ann.goto(`${server.url}/life`);
    await ann.getByRole("link", { name: "Identify and search" }).click();
    const file = { name: "b.rle", mimeType: "text/plain", buffer: Buffer.from("ob2o$3o$bo!") };
    await ann.locator("input[type=file]").setInputFiles(file);
    await ann.getByText("Not recognised").waitFor();
    await ann.getByRole("listitem").filter({ hasText: "block" }).getByText("× 3").waitFor();

    await ann.getByLabel("Rule").fill("B03/S23");
    await button(ann, "Search").click();
    await ann.getByRole("alert").getByText("A census needs a rule of two states").waitFor();
    await ann.getByLabel("Rule").fill("B3/S23");
    await ann.getByLabel("5 min").check();
    await button(ann, "Search").click();
    await ann.locator("[data-count=soups]").waitFor();
    await button(ann, "Stop").click();
    await ann.locator("button.census-object").first().click();
    await ann.getByRole("heading", { name: /^Soup: / }).waitFor();
    await ann.getByRole("heading", { name: "In the whole world" }).waitFor();
  });
});
